#include "platform/probe/adapters/at_spi/reader.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace dart::probe::atspi {
namespace {

template <typename Test>
const Node* find_inside(const Node& node, Test test) {
  for (const Node& child : node.children) {
    if (const Node* found = test(child) ? &child : find_inside(child, test)) return found;
  }
  return nullptr;
}

// Qt gives the path down to the object, with its class where it has no name.
std::string_view last_part_of(std::string_view id) {
  return id.starts_with("QApplication.") || id.starts_with("QGuiApplication.") ? id.substr(id.rfind('.') + 1)
                                                                               : id;
}

std::string_view name_of(const Node& node) {
  const std::string_view name = last_part_of(node.id);
  const bool is_of_qt = name.starts_with("qt_") || (name.size() > 1 && name[0] == 'Q' &&
                                                    std::isupper(static_cast<unsigned char>(name[1])) != 0);
  // What lies in a view or a tab bar has the name of that.
  return is_of_qt || node.role == Role::row || node.role == Role::option || node.id.ends_with('.') ? ""
                                                                                                   : name;
}

// To AT-SPI, most of the toolkits' own dialogs are plain ones. Their parts tell, since the locale is fixed.
Role refined_role(const Node& window) {
  if (window.role != Role::dialog) return *window.role;
  const auto has = [&](Role role, std::string_view name) {
    return find_inside(window, [&](const Node& node) { return node.role == role && node.name == name; }) !=
           nullptr;
  };
  if (has(Role::list, "Files") && (has(Role::list, "Places") || has(Role::list, "Sidebar")))
    return Role::file_dialog;
  if (has(Role::button, "Add to Custom Colors")) return Role::colour_dialog;
  if (has(Role::label, "Writing System")) return Role::font_dialog;
  return has(Role::button, "Print") && has(Role::label, "Output file:") ? Role::print_dialog : Role::dialog;
}

bool is_entry(const Node& node) {
  return node.role == Role::menu_item || node.role == Role::menu || node.role == Role::option;
}

bool is_open(const Node& menu) {
  if (menu.in_document) return menu.is(ATSPI_STATE_EXPANDED);
  const Node* holder = &menu;
  for (const Node& child : menu.children) {
    if (child.role == Role::panel) holder = &child;
  }
  return (holder == &menu || holder->is(ATSPI_STATE_SHOWING)) && find_inside(*holder, [](const Node& node) {
                                                                   return is_entry(node) &&
                                                                          node.is(ATSPI_STATE_SHOWING);
                                                                 }) != nullptr;
}

int distance(const Node& window, const XWindow& other) {
  const Box& box = window.box;
  return std::abs(box.x - other.box.x) + std::abs(box.y - other.box.y) +
         std::abs(box.width - other.box.width) + std::abs(box.height - other.box.height) +
         (window.name == other.title ? 0 : 1);
}

class Reader {
 public:
  explicit Reader(Listing& listing) : listing_(listing) {}

  std::vector<Target> read_windows(const Node& root, std::vector<XWindow> free) && {
    std::vector<std::pair<XWindow, const Node*>> windows;
    std::vector<xcb_window_t> stack;
    for (const XWindow& window : free) stack.push_back(window.id);
    std::ranges::sort(free, {}, &XWindow::id);
    for (const Node& node : root.children) {
      if (!node.shown || free.empty()) continue;
      const auto nearest =
          std::ranges::min_element(free, {}, [&](const XWindow& other) { return distance(node, other); });
      windows.emplace_back(*nearest, &node);
      free.erase(nearest);
    }
    std::ranges::sort(windows, {},
                      [](const auto& entry) { return std::pair(entry.first.is_popup, entry.first.id); });
    for (const xcb_window_t id : stack) {
      for (const auto& [window, node] : windows) {
        if (window.id == id && !window.is_popup && window.is_modal) top_modal_ = node;
      }
    }
    for (const auto& [window, node] : windows) {
      window_ = window.id;
      window.is_popup ? read_popup(*node) : read_window(*node, window.is_modal);
    }
    return std::move(targets_);
  }

 private:
  void open(Role role, const Node& node, std::string_view name, protocol::Traits traits) {
    targets_.push_back({&node, window_});
    listing_.open(role, name, traits);
  }

  void read_window(const Node& window, bool is_modal) {
    const Role role = refined_role(window);
    origin_ = window.box;
    targets_.push_back({&window, window_});
    listing_.open_window(role, is_opaque(role) ? "" : name_of(window), {}, window_);
    listing_.set(Property::label, window.name);
    listing_.set_flag(Property::modal, is_modal);
    listing_.set_flag(Property::blocked, top_modal_ != nullptr && top_modal_ != &window);
    listing_.set_flag(Property::active,
                      top_modal_ != nullptr ? top_modal_ == &window : window.is(ATSPI_STATE_ACTIVE));
    listing_.set_flag(Property::resizable, role == Role::window && window.is(ATSPI_STATE_RESIZABLE));
    if (role == Role::file_dialog) read_file_dialog(window);
    if (!is_opaque(role)) read_children(window);
    listing_.close();
  }

  void read_file_dialog(const Node& dialog) {
    const Node* button = find_inside(dialog, [](const Node& node) {
      return node.role == Role::button && node.shown && (node.name == "Open" || node.name == "Save");
    });
    if (button == nullptr || name_field_of(dialog) == nullptr) return;
    listing_.set_flag(Property::saves, button->name == "Save");
    open(Role::button, *button, "accept", {});
    listing_.close();
  }

  // One without entries is a tooltip or a splash screen.
  void read_popup(const Node& popup) {
    if (find_inside(popup, is_entry) == nullptr) return;
    open(Role::popup, popup, {}, {});
    listing_.set_flag(Property::open, true);
    read_children(popup);
    listing_.close();
  }

  void read_children(const Node& parent) {
    for (const Node& child : parent.children) read(child);
  }

  void read(const Node& node) {
    if (!node.role) return;
    Role role = *node.role;
    if (role == Role::menu_item && std::ranges::any_of(node.children, is_popup_kind, &Node::kind))
      role = Role::menu;
    if (role == Role::panel || (role == Role::group && node.name.empty())) return read_children(node);
    // The name of these is what they show, or may be.
    const bool shows_name =
        role == Role::label || role == Role::row || (role == Role::combo && !node.in_document);
    open(role, node, name_of(node), {node.shown, shows_name});
    std::string words = node.name;
    for (const std::string& cell : node.cells) words += " | " + cell;
    listing_.set(shows_name ? Property::text : Property::label, words);
    for (const auto& [property, value] : node.properties) listing_.set(property, value);
    if (!node.box.is_empty())
      listing_.set(Property::geometry, geometry_text(node.box.width, node.box.height, node.box.x - origin_.x,
                                                     node.box.y - origin_.y));
    read_flags(node, role);
    if (role != Role::menu_item) read_children(node);
    listing_.close();
  }

  void read_flags(const Node& node, Role role) {
    const bool takes_text = role >= Role::field && role <= Role::editor;
    const bool is_choice =
        role == Role::tab || role == Role::row || (role == Role::option && node.in_document);
    listing_.set_flag(Property::disabled, role != Role::option && !node.is(ATSPI_STATE_ENABLED) &&
                                              !node.is(ATSPI_STATE_SENSITIVE));
    listing_.set_flag(Property::read_only,
                      takes_text && (!node.is(ATSPI_STATE_EDITABLE) || node.is(ATSPI_STATE_READ_ONLY)));
    listing_.set_flag(Property::checked,
                      node.is(ATSPI_STATE_CHECKED) || (role == Role::toggle && node.is(ATSPI_STATE_PRESSED)));
    listing_.set_flag(Property::selected, is_choice && node.is(ATSPI_STATE_SELECTED));
    listing_.set_flag(Property::expandable, role == Role::row && node.is(ATSPI_STATE_EXPANDABLE));
    listing_.set_flag(Property::expanded,
                      role != Role::menu && role != Role::combo && node.is(ATSPI_STATE_EXPANDED));
    listing_.set_flag(Property::open, (role == Role::menu || role == Role::combo) && is_open(node));
  }

  Listing& listing_;
  std::vector<Target> targets_;
  const Node* top_modal_ = nullptr;
  xcb_window_t window_ = 0;
  Box origin_;
};

}  // namespace

std::vector<Target> list_windows(const Node& root, const std::vector<XWindow>& on_screen, Listing& listing) {
  return Reader(listing).read_windows(root, on_screen);
}

const Node* name_field_of(const Node& dialog) {
  return find_inside(dialog, [](const Node& node) {
    return node.role == Role::field && node.shown && node.is(ATSPI_STATE_EDITABLE);
  });
}

}  // namespace dart::probe::atspi

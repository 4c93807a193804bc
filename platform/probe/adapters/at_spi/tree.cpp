#include "platform/probe/adapters/at_spi/tree.h"

#include <array>
#include <cstdio>

#include "platform/probe/adapters/at_spi/registry.h"

namespace dart::probe::atspi {
namespace {

// A document may have no end.
constexpr std::size_t most_children = 500;
constexpr int most_depth = 100;

bool is_null(const std::string& object) { return object.ends_with("/null"); }

int depth_of(const Node& node) { return node.parent == nullptr ? 0 : depth_of(*node.parent) + 1; }

bool has_children_to_read(Role role) {
  return role <= Role::menu_item || role == Role::tab || role == Role::combo;
}

class Fetch {
 public:
  Fetch(Bus& bus, const protocol::ListOptions& options) : bus_(bus), options_(options) {}

  void children_of(Node& node) {
    if (depth_of(node) > most_depth) return;
    bus_.call(node.object, "Accessible", "GetChildren", [this, &node](const Values& children) {
      const int count = static_cast<int>(std::min(children.paths.size(), most_children));
      const bool are_options = node.menu != nullptr && node.menu->role == Role::combo;
      for (int index = 0; index < count; index = are_options ? next_listed_row(index, count) : index + 1)
        identify(add_child(node), children.paths[index]);
    });
  }

 private:
  static Node& add_child(Node& parent) {
    const bool is_menu =
        parent.role == Role::menu || parent.role == Role::menu_item || parent.role == Role::combo;
    return parent.children.emplace_back(
        Node{.parent = &parent,
             .in_document = parent.in_document || parent.kind == ATSPI_ROLE_DOCUMENT_WEB,
             .menu = is_menu ? &parent : parent.menu});
  }

  static Bus::Answer into(std::string& text) {
    return [&text](const Values& values) { text = values.text(); };
  }

  void identify(Node& node, const std::string& object) {
    if (is_null(object)) return;
    node.object = object;
    bus_.call(object, "Accessible", "GetRole",
              [&node](const Values& kind) { node.kind = static_cast<AtspiRole>(kind.integer() & 0xff); });
    bus_.call(object, "Accessible", "GetState", [this, &node](const Values& halves) {
      node.states =
          static_cast<std::uint64_t>(halves.number(0)) | static_cast<std::uint64_t>(halves.number(1)) << 32;
      node.role = role_of(node);
      if (node.role) describe(node);
    });
  }

  // Toolkits disagree on whether what is in a closed menu is visible.
  static bool is_shown(const Node& node) {
    if (is_window(*node.role)) return node.is(ATSPI_STATE_SHOWING);
    const bool is_in_closed_menu =
        node.menu != nullptr && (node.role == Role::panel || !node.parent->is(ATSPI_STATE_SHOWING));
    return node.parent->shown && (node.is(ATSPI_STATE_VISIBLE) || node.is(ATSPI_STATE_SHOWING) ||
                                  is_in_closed_menu || node.role == Role::option);
  }

  void describe(Node& node) {
    const Role role = *node.role;
    node.shown = is_shown(node);
    if (role != Role::panel) {
      bus_.get(node.object, "Accessible", "Name", into(node.name));
      bus_.get(node.object, "Accessible", "AccessibleId", into(node.id));
    }
    if (!node.shown && (!options_.hidden || is_window(role))) return;
    if (is_window(role) || (options_.geometry && role != Role::panel)) fetch_box(bus_, node.object, node.box);
    if (role == Role::field || role == Role::editor || role == Role::spin) text_of(node);
    if (role == Role::spin || role == Role::slider || role == Role::progress) range_of(node);
    if (role == Role::list)
      node.in_document || node.kind == ATSPI_ROLE_LIST || node.kind == ATSPI_ROLE_LIST_BOX ? items_of(node)
                                                                                           : rows_of(node);
    if (has_children_to_read(role) && (role != Role::tab || node.is(ATSPI_STATE_SELECTED))) children_of(node);
  }

  void text_of(Node& node) {
    bus_.call(
        node.object, "Text", "GetText",
        [&node](const Values& text) {
          node.properties.emplace_back(Property::text, text.text().substr(0, most_characters));
        },
        0, -1);
    if (node.role != Role::editor) return;
    bus_.call(
        node.object, "Text", "GetSelection",
        [&node](const Values& ends) {
          node.properties.emplace_back(Property::selection, selection_text(ends.integer(0), ends.integer(1)));
        },
        0);
  }

  void range_of(Node& node) {
    for (const auto& [property, name] : {std::pair{Property::value, "CurrentValue"},
                                         {Property::minimum, "MinimumValue"},
                                         {Property::maximum, "MaximumValue"}}) {
      bus_.get(node.object, "Value", name, [&node, property = property](const Values& value) {
        std::array<char, 32> digits{};
        if (!value.numbers.empty()) std::snprintf(digits.data(), digits.size(), "%.10g", value.number());
        node.properties.emplace_back(property, digits.data());
      });
    }
  }

  Bus::Answer identifying(Node& node) {
    return [this, &node](const Values& found) {
      if (!found.paths.empty()) identify(node, found.paths.front());
    };
  }

  // A list may be far too long to ask for all of its children.
  void items_of(Node& list) {
    bus_.get(list.object, "Accessible", "ChildCount", [this, &list](const Values& count) {
      list.properties.emplace_back(Property::rows, std::to_string(count.integer()));
      for (int row = 0; row < count.integer(); row = next_listed_row(row, count.integer()))
        bus_.call(list.object, "Accessible", "GetChildAtIndex", identifying(add_child(list)), row);
    });
  }

  // A table has only cells. The first of each row stands for it.
  void rows_of(Node& table) {
    const auto columns = std::make_shared<int>();
    bus_.get(table.object, "Table", "NColumns",
             [columns](const Values& count) { *columns = std::min(count.integer(), most_columns); });
    bus_.get(table.object, "Table", "NRows", [this, &table, columns](const Values& count) {
      table.properties.emplace_back(Property::rows, std::to_string(count.integer()));
      for (int row = 0; row < count.integer(); row = next_listed_row(row, count.integer())) {
        Node& first = add_child(table);
        bus_.call(table.object, "Table", "GetAccessibleAt", identifying(first), row, 0);
        for (int column = 1; column < *columns; ++column) {
          bus_.call(
              table.object, "Table", "GetAccessibleAt",
              [this, &words = first.cells.emplace_back()](const Values& cell) {
                if (!cell.paths.empty() && !is_null(cell.paths.front()))
                  bus_.get(cell.paths.front(), "Accessible", "Name", into(words));
              },
              row, column);
        }
      }
    });
  }

  Bus& bus_;
  protocol::ListOptions options_;
};

}  // namespace

void fetch_box(Bus& bus, const std::string& object, Box& box) {
  bus.call(
      object, "Component", "GetExtents",
      [&box](const Values& sides) {
        box = {sides.integer(0), sides.integer(1), sides.integer(2), sides.integer(3)};
      },
      std::uint32_t{ATSPI_COORD_TYPE_SCREEN});
}

void fetch_tree(Bus& bus, Node& root, const protocol::ListOptions& options) {
  root = {.object = root_path};
  Fetch fetch(bus, options);
  fetch.children_of(root);
  bus.await_answers();
}

}  // namespace dart::probe::atspi

#include "engine/gui/identity.h"

#include <algorithm>
#include <unordered_map>

#include "engine/gui/path.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {
namespace {

constexpr std::size_t longest_label = 60;
constexpr std::size_t longest_window_name = 120;

bool is_known_by_label(Role role) { return role != Role::label && role != Role::row && role != Role::popup; }

// What a user would call the widget, as a segment of a path. Empty if it shows no words.
std::string shown_name(const Widget& widget) {
  return escape_segment(
      plain_label(widget.get(widget.role == Role::label ? Property::text : Property::label)));
}

class Identifier {
 public:
  Identifier(const Listing& listing, const Scene& before, Event cause, const Naming& naming)
      : listing_(listing), before_(before), cause_(cause), naming_(naming) {
    scene_.main_name = before.main_name;
    scene_.has_had_main = before.has_had_main;
    taken_.reserve(listing.items.size());
  }

  Scene run() && {
    // A window keeps its path for as long as it is there, whichever others come and go.
    for (const auto& item : listing_.items) {
      const auto known = item.shown ? before_.windows.find(item.window_id) : before_.windows.end();
      if (known != before_.windows.end()) taken_[known->second] = 1;
    }
    for (const auto& item : listing_.items) add(item);
    scene_.state = State(std::move(widgets_));
    return std::move(scene_);
  }

 private:
  struct Scope {
    std::string_view path;
    std::string_view panel;  // the nearest named one inside that widget
    bool kept = true;
    int item = -1;
    std::string labelled;  // only if there are corrections to match with it
  };

  void add(const Listing::Item& item) {
    scopes_.resize(item.depth);
    scene_.by_item.push_back(nullptr);
    Scope scope = scopes_.empty() ? Scope{} : scopes_.back();
    scene_.containers.push_back(scope.item);
    if (item.role == Role::panel || !scope.kept) {
      if (!item.name.empty()) scope.panel = item.name;
      scopes_.push_back(scope);
      return;
    }
    auto widget = std::make_shared<Widget>(Widget{.role = item.role});
    widget->properties.reserve(item.property_count);
    for (const auto& [property, value] :
         std::span(listing_.properties).subspan(item.first_property, item.property_count)) {
      widget->set(property, is_flag(property) ? std::string(value)
                                              : naming_.normaliser.value(value, listing_.versions));
    }
    widget->set(Property::hidden, item.shown ? "" : flag_set);
    if (!naming_.corrections.empty()) {
      labelled_parent_ = scope.labelled;
      shown_name_ = shown_name(*widget);
    }
    widget->path = is_window(item.role) ? window_path(item, *widget)
                   : item.depth == 0
                       ? popup_path()
                       : unique(std::string(scope.path) + '/' + segment(item, *widget, scope.panel));
    const bool kept = (item.shown || naming_.with_hidden) && correction_for(widget->path, true) == nullptr;
    scopes_.push_back({.path = widget->path,
                       .kept = kept,
                       .item = static_cast<int>(scene_.by_item.size()) - 1,
                       .labelled = naming_.corrections.empty() ? "" : labelled(widget->path)});
    if (!kept) return;
    scene_.by_item.back() = widget.get();
    widgets_.push_back(std::move(widget));
  }

  [[nodiscard]] std::string name_segment(std::string_view name) const {
    return escape_segment(plain_label(naming_.normaliser.value(name, {})));
  }

  [[nodiscard]] std::string segment(const Listing::Item& item, const Widget& widget,
                                    std::string_view panel) const {
    std::string text = name_segment(item.name);
    if (text.empty() && !item.by_place && is_known_by_label(item.role)) {
      text = escape_segment(plain_label(widget.get(Property::label)));
    }
    if (!text.empty()) return text;
    return (panel.empty() ? "" : name_segment(panel) + '.').append(name_of(item.role));
  }

  // The labelled path of the widget that is being added.
  [[nodiscard]] std::string labelled(std::string_view path) const {
    const std::string name =
        shown_name_.empty() || path == main_window ? std::string(last_segment(path)) : shown_name_;
    const std::string_view parent = labelled_parent_.empty() ? parent_of(path) : labelled_parent_;
    return parent.empty() ? name : std::string(parent) + '/' + name;
  }

  // The first that drops the widget which is being added, or the first that renames it.
  [[nodiscard]] const WidgetCorrection* correction_for(std::string_view path, bool drops) const {
    if (naming_.corrections.empty()) return nullptr;
    const std::string by_labels = labelled(path);
    const std::string today = current_path(path, naming_.renames);
    const WidgetCorrection* first = nullptr;
    for (const WidgetCorrection& correction : naming_.corrections) {
      const std::string& pattern = correction.pattern;
      if (correction.name.empty() != drops ||
          !(matches(pattern, path) || matches(pattern, by_labels) || matches(pattern, today)))
        continue;
      *correction.has_matched = true;
      if (first == nullptr) first = &correction;
    }
    return first;
  }

  std::string numbered(const std::string& wanted) {
    std::string path = wanted;
    for (int& count = taken_[wanted]; ++count > 1;) {
      path = wanted + '#' + std::to_string(count);
      if (taken_.try_emplace(path, 1).second) break;
    }
    return path;
  }

  // Numbers the path if a sibling has it, corrects it, and then gives a renamed widget its recorded path.
  std::string unique(const std::string& wanted) {
    std::string path = numbered(wanted);
    if (const WidgetCorrection* correction = correction_for(path, false)) {
      const bool is_whole = !parent_of(correction->name).empty() || parent_of(path).empty();
      const std::string given = (is_whole ? "" : std::string(parent_of(path)) + '/') + correction->name;
      if (given != path) path = numbered(given);
    }
    if (naming_.renames.empty()) return path;
    const auto rename = naming_.renames.find(path);
    if (rename != naming_.renames.end()) return rename->second;
    const bool is_anothers =
        std::ranges::find(naming_.renames, path, &Renames::value_type::second) != naming_.renames.end();
    return is_anothers ? path + " (new)" : path;
  }

  std::string window_path(const Listing::Item& item, const Widget& window) {
    if (!item.shown)
      return unique(scene_.has_had_main && item.name == scene_.main_name ? std::string(main_window)
                                                                         : name_segment(item.name));
    const auto known = before_.windows.find(item.window_id);
    return scene_.windows[item.window_id] =
               known != before_.windows.end() ? known->second : unique(new_window_name(item, window));
  }

  std::string new_window_name(const Listing::Item& item, const Widget& window) {
    const bool can_be_main =
        item.role == Role::window ||
        (item.role == Role::dialog && !window.is(Property::modal) && !is_any_plain_window_shown());
    if (can_be_main && !scene_.has_had_main) {
      scene_.has_had_main = true;
      scene_.main_name = item.name;
      return std::string(main_window);
    }
    if (!item.name.empty())
      return item.name == scene_.main_name ? std::string(main_window) : name_segment(item.name);
    const std::string_view window_of_cause = window_of(cause_.widget());
    // Messages may follow one another without end.
    constexpr std::string_view sequel = " sequel";
    if (const Widget* earlier = before_.state.find(window_of_cause);
        earlier != nullptr && earlier->role == Role::message && item.role == Role::message) {
      return std::string(window_of_cause).append(window_of_cause.ends_with(sequel) ? "" : sequel);
    }
    std::string name(cause_.verb() == Verb::start ? "Start" : last_segment(cause_.widget()));
    if (cause_.verb() != Verb::start && window_of_cause == cause_.widget()) {
      name.append(" ").append(name_of(cause_.verb()));
    } else if (cause_.verb() != Verb::start && window_of_cause != main_window &&
               window_of_cause.size() < longest_window_name) {
      name = std::string(window_of_cause) + '.' + name;
    }
    return item.role > Role::dialog ? name.append(" ").append(name_of(item.role)) : name;
  }

  [[nodiscard]] bool is_any_plain_window_shown() const {
    return std::ranges::any_of(listing_.items,
                               [](const auto& item) { return item.shown && item.role == Role::window; });
  }

  // A popup that hangs nowhere in the tree, such as a context menu, belongs to the widget that opened it. All
  // the rows of a list share theirs.
  std::string popup_path() {
    std::string_view owner = before_.popup_owner.empty() ? cause_.widget() : before_.popup_owner;
    const auto can_own = [&](const WidgetPtr& widget) {
      return widget->path == owner && widget->role != Role::row && widget->role != Role::menu_item &&
             widget->role != Role::menu;
    };
    while (!owner.empty() && std::ranges::none_of(widgets_, can_own)) owner = parent_of(owner);
    scene_.popup_owner = !owner.empty()           ? owner
                         : scene_.windows.empty() ? main_window
                                                  : scene_.windows.begin()->second;
    return unique(scene_.popup_owner + "/popup");
  }

  const Listing& listing_;
  const Scene& before_;
  Event cause_;
  const Naming& naming_;
  Scene scene_;
  std::vector<WidgetPtr> widgets_;
  std::vector<Scope> scopes_;  // by depth
  std::unordered_map<std::string, int> taken_;
  // Of the widget that is being added.
  std::string labelled_parent_;
  std::string shown_name_;
};

}  // namespace

Scene identify(const Listing& listing, const Scene& before, Event cause, const Naming& naming) {
  return Identifier(listing, before, cause, naming).run();
}

std::string plain_label(std::string_view label) {
  std::string text = without_versions(label);
  std::ranges::replace_if(text, [](char character) { return character == '\n' || character == '\t'; }, ' ');
  std::string_view plain = trim(text);
  for (const std::string_view ending : {"...", "…", ":"}) {
    if (plain.size() > ending.size() && plain.ends_with(ending)) plain.remove_suffix(ending.size());
  }
  return std::string(trim(first_bytes(plain, longest_label)));
}

std::string labelled_path(const State& state, std::string_view path) {
  std::string labelled;
  for (; !path.empty(); path = parent_of(path)) {
    const Widget* widget = state.find(path);
    const bool keeps_name = widget == nullptr || path == main_window;
    const std::string name = keeps_name ? "" : shown_name(*widget);
    labelled.insert(0,
                    (name.empty() ? std::string(last_segment(path)) : name) + (labelled.empty() ? "" : "/"));
  }
  return labelled;
}

}  // namespace dart

#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/gui/vocabulary.h"

namespace dart {

// Sorted by property.
using Properties = std::vector<std::pair<Property, std::string>>;

struct Widget {
  std::string path;
  Role role = Role::panel;
  Properties properties;  // none is empty

  [[nodiscard]] std::string_view get(Property property) const;
  [[nodiscard]] bool is(Property flag) const { return !get(flag).empty(); }
  // An empty value removes the property.
  void set(Property property, std::string_view value);

  bool operator==(const Widget&) const = default;
};

// Successive states share the widgets that did not change.
using WidgetPtr = std::shared_ptr<const Widget>;

// Everything that the application shows at one moment, sorted by path.
class State {
 public:
  State() = default;
  explicit State(std::vector<WidgetPtr> widgets);

  [[nodiscard]] const Widget* find(std::string_view path) const;
  [[nodiscard]] std::span<const WidgetPtr> descendants(std::string_view path) const;
  [[nodiscard]] const Widget* active_window() const;

  [[nodiscard]] auto begin() const { return widgets_.begin(); }
  [[nodiscard]] auto end() const { return widgets_.end(); }
  [[nodiscard]] bool empty() const { return widgets_.empty(); }
  [[nodiscard]] std::size_t size() const { return widgets_.size(); }

 private:
  std::vector<WidgetPtr> widgets_;
};

// Calls `visit(left, right)` for each path at which the states differ, in order. One side may be null.
template <typename Visit>
void for_each_difference(const State& left, const State& right, Visit visit) {
  auto l = left.begin();
  auto r = right.begin();
  while (l != left.end() || r != right.end()) {
    const int order = l == left.end()    ? 1
                      : r == right.end() ? -1
                      : *l == *r         ? 0
                                         : (*l)->path.compare((*r)->path);
    const WidgetPtr none;
    const WidgetPtr& from = order <= 0 ? *l++ : none;
    const WidgetPtr& to = order >= 0 ? *r++ : none;
    if (order != 0 || (from != to && *from != *to)) visit(from, to);
  }
}

// Calls `visit(property, left value, right value)` for each property in which the widgets differ.
template <typename Visit>
void for_each_difference(const Widget& left, const Widget& right, Visit visit) {
  for (std::size_t index = 0; index < property_names.size(); ++index) {
    const auto property = static_cast<Property>(index);
    if (left.get(property) != right.get(property)) visit(property, left.get(property), right.get(property));
  }
}

}  // namespace dart

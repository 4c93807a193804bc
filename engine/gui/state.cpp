#include "engine/gui/state.h"

#include <algorithm>

namespace dart {
namespace {

std::string_view path_of(const WidgetPtr& widget) { return widget->path; }

}  // namespace

std::string_view Widget::get(Property property) const {
  for (const auto& [key, value] : properties) {
    if (key == property) return value;
  }
  return {};
}

void Widget::set(Property property, std::string_view value) {
  const auto place = std::ranges::lower_bound(properties, property, {}, &Properties::value_type::first);
  const bool present = place != properties.end() && place->first == property;
  if (value.empty()) {
    if (present) properties.erase(place);
  } else if (present) {
    place->second = value;
  } else {
    properties.emplace(place, property, value);
  }
}

State::State(std::vector<WidgetPtr> widgets) : widgets_(std::move(widgets)) {
  if (!std::ranges::is_sorted(widgets_, {}, path_of)) std::ranges::sort(widgets_, {}, path_of);
}

const Widget* State::find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(widgets_, path, {}, path_of);
  return found != widgets_.end() && (*found)->path == path ? found->get() : nullptr;
}

std::span<const WidgetPtr> State::descendants(std::string_view path) const {
  const auto bound = [&](char next) {
    return std::ranges::lower_bound(widgets_, std::string_view(std::string(path) + next), {}, path_of);
  };
  return {bound('/'), bound('/' + 1)};
}

const Widget* State::active_window() const {
  const auto found = std::ranges::find_if(widgets_, [](const WidgetPtr& widget) {
    return is_window(widget->role) && widget->is(Property::active);
  });
  return found == widgets_.end() ? nullptr : found->get();
}

}  // namespace dart

#include "engine/oracle/level.h"

#include "engine/gui/path.h"

namespace dart {

State project(const State& state, Level level, Event event) {
  if (level == Level::complete) return state;
  const Widget* active = level == Level::active_window ? state.active_window() : nullptr;
  std::vector<WidgetPtr> kept;
  for (const auto& widget : state) {
    const bool in_view = level == Level::complete_visible ||
                         (level == Level::widget && widget->path == event.widget()) ||
                         (active != nullptr && is_within(widget->path, active->path));
    if (in_view && !widget->is(Property::hidden)) kept.push_back(widget);
  }
  return State(std::move(kept));
}

}  // namespace dart

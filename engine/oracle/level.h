#pragma once

#include <array>
#include <span>
#include <string_view>

#include "engine/gui/event.h"
#include "engine/gui/state.h"

namespace dart {

// How much of the state the oracle holds, from the finest to the coarsest.
enum class Level { complete, complete_visible, active_window, widget };

inline constexpr auto level_names =
    std::to_array<std::string_view>({"complete", "complete-visible", "active-window", "widget"});
constexpr std::span<const std::string_view> names_of(Level /*unused*/) { return level_names; }

// What the level keeps of the state that followed `event`.
State project(const State& state, Level level, Event event);

}  // namespace dart

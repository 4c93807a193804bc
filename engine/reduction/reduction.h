#pragma once

#include <array>
#include <span>
#include <string_view>

#include "engine/reduction/footprints.h"
#include "engine/suite/baseline.h"

namespace dart {

enum class Strategy { behaviour, containment, call_stacks };

inline constexpr auto strategy_names =
    std::to_array<std::string_view>({"behaviour", "containment", "call-stacks"});
constexpr std::span<const std::string_view> names_of(Strategy /*unused*/) { return strategy_names; }

// No strategy drops a known failure, a test without a footprint, or one that is on the way to a kept test.
StandIns reduce(const Baseline& baseline, const Footprints& footprints, Strategy strategy);

// A test that was added after the reduction is in it, and so is one whose stand-in has gone.
Selection reduced_selection(const Baseline& baseline);

}  // namespace dart

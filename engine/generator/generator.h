#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "engine/gui/gui_model.h"
#include "engine/settings.h"
#include "engine/suite/suite.h"

namespace dart {

inline constexpr std::uint64_t most_tests = 2'000'000;

// The user's matrix: how many tests each component gets, by length. Throws past `most_tests`.
std::map<std::string, Lengths> wanted_tests(const GuiModel& gui, const TestSettings& settings);

// Whether a sequence is known not to run, so that another should take its place.
using Infeasible = std::function<bool(const Sequence&)>;

// The tests of the user's matrix and those across components, each with the steps that reach it. The suite
// also holds the step at which each event was ripped.
Suite generate(const GuiModel& gui, const TestSettings& settings, const Infeasible& is_infeasible = {});

}  // namespace dart

#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/oracle/level.h"
#include "engine/oracle/mask.h"
#include "engine/suite/suite.h"

namespace dart {

// What counts as a difference.
struct Standard {
  Level level = Level::complete_visible;
  std::vector<std::string> ignore;
  std::vector<Mask> masks;
  std::set<Property> unrecorded;  // properties that the baseline knows nothing of
  // Widgets that this run follows under another name, by their recorded path. Each differs wherever it shows.
  std::map<std::string, Difference> renamed;
  std::set<Effect::Kind> unrecorded_effects;
};

// The change of each step of a suite, by index. Null where there is none.
using Changes = std::vector<ChangePtr>;

Changes recorded_changes(const Suite& suite);

// The state after the step.
State state_at(const Suite& suite, const Changes& changes, StepIndex step);

// The changes between what `level` keeps of each state.
Changes project(const Suite& suite, const Changes& changes, Level level);

struct StepComparison {
  StepIndex step;
  const State& expected;
  const State& actual;
  const std::vector<Difference>& all;
  const std::vector<Difference>& fresh;  // without those that the step before had too
};

// Visits the steps whose states differ, each after the steps before it.
void compare_steps(const Suite& suite, const Changes& expected, const Changes& actual,
                   const Standard& standard, const std::function<void(const StepComparison&)>& visit);

// Whether two differences are about the same property of the same widget, or about its being there.
bool is_same_matter(const Difference& left, const Difference& right);

}  // namespace dart

#pragma once

#include <vector>

#include "engine/ripper/ripper.h"

// Some events show what the application keeps to itself: Undo, Paste, "=", a dialog that is opened again.
// Each gives itself away by doing different things in two states that look the same. A fault in what a step
// stored shows only at one of those, and a random walk seldom gets to one in time.
namespace dart {

// Follows each of the steps, in their order, with a few such events, until `most` tests have been added to
// the tree. Returns those that could be performed.
std::vector<StepIndex> follow_with_revealers(Executor& executor, const TestSettings& settings,
                                             const GuiModel& gui, Suite& tree, Observations& seen,
                                             const std::vector<StepIndex>& steps, std::size_t most);

}  // namespace dart

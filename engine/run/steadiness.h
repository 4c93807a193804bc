#pragma once

#include "engine/executor/executor.h"
#include "engine/gui/gui_model.h"
#include "engine/run/evidence.h"

namespace dart {

// The steps that the matrix, the model or a recorded test needs.
Selection core_steps(const Suite& suite, const GuiModel& gui);

// Where a long test varies in a way that no test of the matrix does, the application has most likely
// corrupted its memory. Masking that would blind other tests, and the neighbours that happened to agree twice
// would not a third time. So they are dropped, but for the ways to their faults. The rest of that branch is
// observed twice more, and goes too if it varies. Returns how many tests went.
std::size_t drop_unsteady_branches(Executor& executor, Evidence& evidence, const GuiModel& gui);

using RoundListener = std::function<void(const Suite&, const Observations&)>;

// The masks of a recording. Two observations miss what varies only now and then, and that is usually near
// what they did see vary. So each event that has a mask, and some of the tests that go on from it, are
// observed several times more. `on_round` is told of each time.
std::vector<Mask> learn_masks(Executor& executor, const Evidence& evidence, const GuiModel& gui,
                              const RoundListener& on_round);

// The second observation had random paths. Repeats it with fixed paths for the steps outside the core that
// differed, and gives their tests the purpose `fixed_paths`.
void mark_path_dependent_tests(Executor& executor, Evidence& evidence, const GuiModel& gui);

}  // namespace dart

#pragma once

#include <vector>

#include "engine/suite/baseline.h"
#include "engine/trace/trace.h"

namespace dart {

// Whether approving can settle the finding.
bool is_approvable(const Finding& finding);

// A run that leaves tests out makes none for a new widget, and once that is approved no later run would.
bool needs_whole_run(const Finding& finding, const Trace& trace);

// Notes the run's unapproved faults at steps for which the baseline has no expectation. A later run can then
// tell when one is fixed, and test what lies behind it.
void note_open_failures(const Trace& trace, Baseline& baseline);

// The baseline with the chosen findings accepted, and nothing else of what the run saw. `chosen` is by index.
//
// A difference becomes the expectation, in the tests that inherit it too. Tests that it blocks are dropped,
// and the tests of new events behind it are kept. A fault becomes a known failure, and never an expectation.
Baseline approve(const Baseline& baseline, const Trace& trace, const std::vector<bool>& chosen);

}  // namespace dart

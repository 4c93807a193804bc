#pragma once

#include <vector>

#include "engine/reduction/footprints.h"
#include "engine/suite/baseline.h"

namespace dart {

// By step index: the test that stands for it, which may be redundant in turn. The root if it is needed.
using Redundancy = std::vector<StepIndex>;

// By step index.
using StepFootprints = std::vector<const CodeHits*>;

// Chen and Wu's rule: a test is redundant if a longer one is the same events with one block inserted, and
// each of those events has the same running information in both.
Redundancy by_containment(const Suite& suite, const StepFootprints& footprints);

// What they compare it with: of the tests that have the same deepest call stacks, the shortest is enough.
Redundancy by_call_stacks(const Suite& suite, const StepFootprints& footprints);

// Few tests that between them show every trait (traits.h) of the suite.
Redundancy by_behaviour(const Baseline& baseline, const StepFootprints& footprints);

}  // namespace dart

#pragma once

#include <vector>

#include "engine/oracle/comparison.h"

namespace dart {

// Two observations of a suite.
struct ObservationPair {
  const Suite& suite;
  const Changes& expected;
  const Changes& actual;
};

// Whether one of `masks` holds for `difference` at `step`, whose events are `sequence`.
bool is_masked(const Difference& difference, const std::vector<Mask>& masks, const ObservationPair& pair,
               StepIndex step, const Sequence& sequence);

// The masks that have to be added to the standard's for two observations to agree.
std::vector<Mask> masks_between(const Suite& suite, const Changes& first, const Changes& second,
                                Standard standard);

}  // namespace dart

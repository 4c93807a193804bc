#pragma once

#include <map>
#include <vector>

#include "engine/executor/observation.h"
#include "engine/oracle/causes.h"
#include "engine/oracle/comparison.h"

namespace dart {

// A suite, and what its steps were seen to do. Those that are new or that differ have been seen twice.
struct Evidence {
  Suite suite;  // with the recorded changes; a new step has none
  Level recorded_level = Level::complete_visible;
  Standard standard;
  Observations first;
  Observations second;

  // At the recorded level.
  [[nodiscard]] Changes changes(const Observations& seen) const;

  // The steps whose first observation is new, or is not what was recorded. Hangs are too slow to repeat here.
  [[nodiscard]] Selection in_doubt() const;

  // The masks that would make the two observations agree.
  [[nodiscard]] std::vector<Mask> variation() const;

  [[nodiscard]] std::map<StepIndex, Symptom> symptoms() const;

  // Keeps only these steps.
  void narrow(const Selection& selection);
};

}  // namespace dart

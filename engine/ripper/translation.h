#pragma once

#include "engine/executor/observation.h"

namespace dart {

// Whether the step, or one before it, gave many controls other labels and changed little else, as choosing
// another language does. What is offered from there on is the same GUI under other names.
bool is_translated(const Suite& tree, const Observations& seen, StepIndex step);

}  // namespace dart

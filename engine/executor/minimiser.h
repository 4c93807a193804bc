#pragma once

#include <functional>
#include <limits>

#include "engine/executor/executor.h"

namespace dart {

// Whether a step of a trial shows what the sequence is wanted for.
using Shows = std::function<bool(const Suite& trials, const Observations& seen, StepIndex step)>;

// Cuts a sequence down to one that still shows it, and from which no few neighbouring events can be taken.
Sequence minimise(Executor& executor, Sequence sequence, const Shows& shows,
                  std::size_t most_tries = std::numeric_limits<std::size_t>::max());

}  // namespace dart

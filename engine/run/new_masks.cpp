#include "engine/run/new_masks.h"

#include <algorithm>

namespace dart {

void note_masks_for_new_tests(Trace& trace, const Evidence& evidence) {
  if (std::ranges::count(trace.results, Verdict::recorded, &StepResult::verdict) == 0) return;
  Evidence old = evidence;
  old.narrow(select_tests(old.suite, [&](StepIndex step) { return old.suite[step].change != nullptr; }));
  Evidence all = evidence;
  std::ranges::copy(old.variation(), std::back_inserter(all.standard.masks));
  trace.masks_for_new_tests = all.variation();
}

}  // namespace dart

#pragma once

#include <vector>

#include "engine/subject/fault.h"
#include "engine/suite/baseline.h"
#include "engine/trace/trace.h"

namespace dart {

// Whether `known` accounts for `fault` at `step`. `suite` has the recorded changes.
bool covers_fault(const KnownFailure& known, const Suite& suite, StepIndex step, const Fault& fault);

bool is_approved_fault(const std::vector<KnownFailure>& known_failures, const Suite& suite, StepIndex step,
                       const Fault& fault);

// The known failure for `trace.findings[finding_index]`. `stored` is the suite that it will be stored with.
KnownFailure make_known_failure(const Trace& trace, std::size_t finding_index, const Suite& stored);

// For a recording that replaces `previous`: approves in `next` the faults that `previous` had approved, marks
// them as known in `recording`, and keeps the masks whose events still exist.
void inherit_suppressions(const Baseline& previous, Trace& recording, Baseline& next);

}  // namespace dart

#pragma once

#include "engine/run/evidence.h"
#include "engine/suite/baseline.h"
#include "engine/trace/trace.h"

namespace dart {

// The causes of the symptoms. A step that is blocked because of an earlier difference is no cause of its own.
std::vector<Cause> find_causes(const Evidence& evidence, const GuiModel& gui,
                               const std::map<StepIndex, Symptom>& symptoms,
                               const std::vector<KnownFailure>& known_failures);

// Fills in the trace's suite, results and findings.
void give_verdicts(const Evidence& evidence, const std::map<StepIndex, Symptom>& symptoms,
                   std::vector<Cause> causes, const std::vector<KnownFailure>& known_failures, Trace& trace);

}  // namespace dart

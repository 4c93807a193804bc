#pragma once

#include <vector>

#include "engine/model/execution/ledger.h"
#include "engine/trace/trace.h"

namespace dart::model {

// Failures are one cause if they have a key in common: the same fault, or the same variable after the same
// stimulus, whatever its arguments.
std::vector<std::string> keys_at(const Suite& suite, const Ledger& ledger, StepIndex step);
std::vector<Cause> group_failures(const Suite& suite, const Ledger& ledger);

// Fills in the trace's suite, results and findings. Steps that belong to an outcome which did not happen are
// left out, and a test ends wherever one was followed no further.
void give_verdicts(const Suite& suite, const Ledger& ledger, std::vector<Cause> causes, Trace& trace);

}  // namespace dart::model

#pragma once

#include "engine/run/evidence.h"
#include "engine/run/run.h"

namespace dart {

// What recording and comparing both put into a trace besides the verdicts.
void complete_trace(Trace& trace, const Executor& executor, const Evidence& evidence,
                    const RunSettings& settings);

// Those that its steps show, and those of them that are masked.
void count_properties(Trace& trace);

}  // namespace dart

#pragma once

#include "engine/gui/normaliser.h"
#include "engine/subject/subject.h"
#include "platform/application/launch_plan.h"
#include "platform/application/output_log.h"
#include "platform/application/workspace.h"

// What a step did that neither its windows nor its files show.
namespace dart {

// Adds the step's output, its diagnostics, and a fault that only those or the fault file report.
void add_diagnostics(const OutputLog::Excerpt& printed, const Workspace& workspace, const LaunchPlan& plan,
                     Normaliser& normaliser, Outcome& outcome);

// Adds the board's measurements, and resets them. From `slow_cpu_seconds` on, the step is slow.
void add_measurements(protocol::Board& board, double slow_cpu_seconds, Outcome& outcome);

}  // namespace dart

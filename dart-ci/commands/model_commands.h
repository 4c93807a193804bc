#pragma once

#include <optional>

#include "dart-ci/options.h"
#include "engine/support/stopwatch.h"

// What the commands do if their tests come from a behavioural model.
namespace dart::commands {

Status run_model(const Options& options);
Status translate(const Options& options);

// Nothing unless the last run, or else the generated suite, is a model's.
std::optional<Status> replay_model(const Options& options);

// The stages. The caller of the last three holds the output folder.
Status generate_from_model(const Options& options);
Trace execute_model(Suite suite, const Options& options, const Stopwatch& watch);
// Writes the HTML report of the generated suite. False if there is none, or it is not a model's.
bool show_plan(const Options& options);
// The last run's. What translated tests wrote is first joined with suite.xml, and written as trace.xml.
Trace trace_to_report(Options options);

// The one in the output folder. Throws unless it is a model's.
Suite load_model_suite(const Options& options);

}  // namespace dart::commands

#pragma once

#include "dart-ci/laboratory.h"
#include "dart-ci/project.h"
#include "engine/support/stopwatch.h"

// What the commands do with a finished run.
namespace dart {

// What approving the differences would do to the baseline, for `git apply`.
std::string patch_for(const Baseline& baseline, const Trace& trace, const Options& options);

// Writes trace.xml and the coverage files, and baseline.patch if there is a baseline.
void save_results(RunResult& result, const Laboratory& laboratory, const CoverageConfiguration& coverage,
                  const Baseline* baseline, const Options& options);

// Runs the baseline's tests, and saves the results.
Trace run_baseline(const StoredBaseline& stored, Configuration configuration, const Options& options,
                   const Stopwatch& watch);

// The options that a rerun needs, each after a space.
std::string rerun_flags(const Options& options);

// Writes the reports, and prints the summary.
void publish(const Trace& trace, const Options& options);

// Throws if the run was cancelled or tested nothing.
Status status_of(const Trace& trace, const Options& options);

}  // namespace dart

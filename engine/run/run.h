#pragma once

#include <filesystem>
#include <optional>

#include "engine/executor/executor.h"
#include "engine/oracle/comparison.h"
#include "engine/shards/shard_evidence.h"
#include "engine/suite/baseline.h"
#include "engine/trace/trace.h"

namespace dart {

struct RunSettings {
  TestSettings tests;
  OracleSettings oracle;
  bool cold = false;
  double explore_seconds = 0;  // beyond the steps that `tests` gives
  std::filesystem::path out;   // for screenshots
  std::optional<Shard> shard;
  std::uint64_t cold_sample_seed = 0;  // chooses the passes that are run again cold
};

struct RunResult {
  Trace trace;
  Executor::CodeByLength code;
  std::optional<ShardEvidence> shard;
};

// Only the ripping. Its suite is every step that was tried.
Baseline rip(Executor& executor, const RunSettings& settings, const Renames& renames);

// Rips, explores and generates, and observes every test twice. Every shard rips and explores alike, and
// observes its share of the tests.
RunResult record(Executor& executor, const RunSettings& settings);

// One with no tests, that looks for all which these settings read.
Baseline empty_baseline(const OracleSettings& oracle);

// How a run with these settings is compared with the baseline.
Standard standard_for(const Baseline& baseline, const OracleSettings& oracle);

// The baseline that a recording gives. Of the tests that fail by one cause, it keeps the shortest.
Baseline baseline_of(const Trace& recording, const RunSettings& settings);

// Runs the selected steps of the baseline. If that is all of them, it also makes tests for the events that
// are new. A step without a recorded change is judged by crashes alone. A shard runs its share of the
// selection.
RunResult compare(Executor& executor, const Baseline& baseline, const Selection& selection,
                  const RunSettings& settings);

}  // namespace dart

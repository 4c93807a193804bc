#pragma once

#include <filesystem>
#include <mutex>
#include <set>

#include "engine/executor/executor.h"
#include "engine/run/evidence.h"
#include "engine/run/run.h"
#include "engine/suite/baseline.h"
#include "engine/trace/trace.h"

namespace dart {

// Takes a first observation of a suite to verdicts that can be trusted.
//
// Whatever is new or differs is observed again, from another start. Each cause is then confirmed cold, and so
// is a sample of the passes. Snapshots only make a run faster: wherever they disagree with a cold start, the
// steps are run again cold, and that counts.
class Examination {
 public:
  Examination(Executor& executor, Evidence& evidence, std::vector<KnownFailure> known_failures,
              const RunSettings& settings, Trace& trace)
      : executor_(executor),
        evidence_(evidence),
        known_failures_(std::move(known_failures)),
        out_(settings.out),
        sample_seed_(settings.cold_sample_seed),
        trace_(trace),
        conditions_(executor.workers().conditions()) {}

  // `code` gets what the second observations execute.
  void observe_again(Executor::CodeByLength* code = nullptr, bool has_random_paths = false);

  // Fills in the trace's suite, results and findings. The trace must have its GUI model.
  void conclude();

  // Keeps the certain crashes among observations that were made for another purpose, for the next `conclude`.
  // Returns whether any was new.
  bool note_crashes(const Suite& suite, const Observations& seen);

 private:
  bool set_flukes_aside();
  void drop_unsteady_new_steps();
  void shorten_faults(const std::vector<Cause>& causes);
  // Returns the steps that have to be run again cold.
  std::vector<StepIndex> confirm(std::vector<Cause>& causes);
  void confirm(Subject& subject, Finding& finding);
  void add_noted_crashes();
  void retry_known_failures();
  // False if a cold start disagrees with the snapshots.
  bool check_sample();
  void run_cold(const std::vector<StepIndex>& steps);

  Executor& executor_;
  Evidence& evidence_;
  std::vector<KnownFailure> known_failures_;
  std::filesystem::path out_;
  std::uint64_t sample_seed_;
  Trace& trace_;
  Conditions conditions_;
  std::map<std::string, Finding> confirmed_;  // by their id and that of their step
  std::set<StepId> run_cold_;
  std::mutex noting_;
  std::map<StepId, Observation> noted_crashes_;
  std::vector<std::pair<StepId, Finding>> seen_only_in_copies_;
};

}  // namespace dart

#pragma once

#include "dart-ci/configuration/configuration.h"
#include "dart-ci/options.h"
#include "engine/run/run.h"
#include "platform/application/launch_plan.h"
#include "platform/coverage/counter_map.h"
#include "platform/coverage/source_functions.h"
#include "platform/coverage/test_mapper.h"
#include "reporters/terminal/progress_bar.h"

namespace dart {

// Throws if there is no command, or it cannot be started.
LaunchPlan launch_plan_for(const Configuration& configuration, const Options& options,
                           const Baseline* baseline = nullptr);

// Shows progress on standard error. The first SIGINT or SIGTERM ends the run in good order, and a second at
// once.
class TerminalProgress final : public Progress {
 public:
  TerminalProgress();

  void begin(std::string_view stage, std::uint64_t total) override { bar_.begin(stage, total); }
  void advance() override { bar_.advance(); }
  [[nodiscard]] bool is_cancelled() const override;
  void end() { bar_.end(); }

 private:
  ProgressBar bar_;
};

// The workers that run the configured application.
struct Laboratory {
  using MakeSubject = std::function<std::unique_ptr<Subject>(const LaunchPlan&, CounterMap&)>;

  // Each worker's subject is the application itself, unless `make` gives another.
  Laboratory(const Configuration& configuration, const Options& options, const Baseline* baseline = nullptr,
             const MakeSubject& make = {});

  LaunchPlan plan;
  RunSettings settings;
  CounterMap counters;
  SourceFunctions functions;
  TestMapper mapper{functions};
  TerminalProgress progress;
  Workers workers;
  Executor executor{workers, progress};
};

}  // namespace dart

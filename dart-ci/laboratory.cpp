#include "dart-ci/laboratory.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>

#include <random>
#include "dart-ci/project.h"
#include "engine/guidance/referee.h"
#include "engine/support/error.h"
#include "platform/application/application_subject.h"
#include "platform/application/toolkit_detection.h"
#include "platform/process/cores.h"

namespace dart {
namespace {

constinit std::atomic<bool> cancelled = false;

}  // namespace

LaunchPlan launch_plan_for(const Configuration& configuration, const Options& options,
                           const Baseline* baseline) {
  if (configuration.application.command.empty()) {
    throw Error(
        "no application was named. Put its command after `--`, as in `dart-ci run -- build/app`, or under "
        "application.command in {}",
        find_configuration_file(options).string());
  }
  LaunchPlan plan = plan_launch(configuration.application, configuration.oracle);
  plan.project_entries = plan_project_entries(
      plan.settings.project,
      {absolute(options.baseline).lexically_normal(), absolute(options.out).lexically_normal()}, baseline);
  // dart-ci 0.1 recorded neither slow steps nor missed presses.
  plan.checks_presses = baseline == nullptr || baseline->effects.contains(Effect::Kind::slow);
  if (baseline != nullptr && baseline->effects.contains(Effect::Kind::slow)) {
    for (const auto& [event, known] : baseline->gui.events) {
      if (!known.is_slow) plan.instant_events.insert(event);
    }
  }
  plan.visible = options.visible;
  plan.debugged = options.debugger;
  return plan;
}

TerminalProgress::TerminalProgress() : bar_(std::cerr, isatty(STDERR_FILENO) != 0) {
  struct sigaction action{};
  action.sa_handler = [](int) { cancelled = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool TerminalProgress::is_cancelled() const { return cancelled; }

Laboratory::Laboratory(const Configuration& configuration, const Options& options, const Baseline* baseline,
                       const MakeSubject& make)
    : plan(launch_plan_for(configuration, options, baseline)),
      settings{configuration.tests,   configuration.oracle,
               options.cold,          std::chrono::duration<double>(options.explore).count(),
               options.out,           options.shard,
               std::random_device()()},
      counters(configuration.coverage.wanted || options.gates.lines),
      functions(counters,
                {plan.settings.project, configuration.coverage.build, configuration.coverage.sources}),
      workers(options.jobs > 0 ? options.jobs : available_cores(), [this, make](int worker) {
        pin_to_core(worker);
        return refereed(make ? make(plan, counters) : std::make_unique<ApplicationSubject>(plan, counters),
                        settings.tests.guidance);
      }) {
  settings.oracle.ignore.emplace_back(toolkits_own_text);
  executor.listen([this](StepId step, const CodeHits& hits) { mapper.add(step, hits); });
}

}  // namespace dart

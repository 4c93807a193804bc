#include "engine/run/replay.h"

#include <unistd.h>

#include <format>
#include <iostream>
#include <utility>

#include "dart-ci/commands/commands.h"
#include "dart-ci/commands/model_commands.h"
#include "dart-ci/laboratory.h"
#include "dart-ci/project.h"
#include "engine/gui/path.h"
#include "engine/guidance/referee.h"
#include "engine/support/error.h"
#include "engine/support/text.h"
#include "platform/application/application_subject.h"
#include "platform/application/debugger.h"
#include "reporters/common/finding_text.h"
#include "reporters/common/wording.h"

namespace dart::commands {
namespace {

// An id or a whole name, else a pattern that only one test matches.
Sequence find_test(const std::string& wanted, const Suite& suite, const GuiModel& gui) {
  std::vector<StepIndex> matching;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const std::string name = test_name(suite, gui, step);
    if (to_text(suite[step].id) == wanted || name == wanted) return suite.sequence_to(step);
    if (suite[step].is_test() && matches(wanted, name)) matching.push_back(step);
  }
  if (matching.size() > 1) {
    throw Error("{} matches {}, such as {}: name one", quote(wanted), counted(matching.size(), "test"),
                quote(test_name(suite, gui, matching.front())));
  }
  return matching.empty() ? Sequence() : suite.sequence_to(matching.front());
}

Sequence find_test(const std::string& wanted, const Trace& trace, const Baseline& baseline) {
  for (const Finding& finding : trace.findings) {
    if (finding.id == wanted) return trace.suite.sequence_to(finding.step);
  }
  Sequence sequence = find_test(wanted, trace.suite, trace.gui);
  if (sequence.empty()) sequence = find_test(wanted, baseline.suite, baseline.gui);
  if (sequence.empty())
    throw Error("neither the last run nor the baseline has a test {}. Use an id or a name from a report",
                quote(wanted));
  return sequence;
}

void print_field(std::string_view label, std::string_view text) {
  for (const std::string_view line : split(text, '\n'))
    std::cout << log_safe(std::format("    {:<8}{}", std::exchange(label, ""), line)) << '\n';
}

void print_symptom(const Symptom& symptom) {
  for (const Difference& difference : symptom.differences) print_field("differs", describe(difference));
  print_field("blocked", symptom.obstacle);
  if (!symptom.fault) return;
  const Fault::Kind kind = symptom.fault->kind;
  print_field(kind == Fault::Kind::hang          ? "hang"
              : kind == Fault::Kind::expectation ? "broken"
                                                 : "crash",
              symptom.fault->summary);
  for (const Frame& frame : symptom.fault->stack) print_field("", frame_text(frame));
}

void wait_for_enter() {
  if (std::string line; isatty(STDIN_FILENO) != 0) std::getline(std::cin, line);
}

}  // namespace

Status replay(const Options& options) {
  if (const auto status = replay_model(options)) return *status;
  const Trace trace = exists(options.out / "trace.xml") ? load_trace(options) : Trace();
  Configuration configuration = configuration_for(options);
  const Baseline baseline =
      load_baseline(options).value_or(StoredBaseline{empty_baseline(configuration.oracle)}).baseline;
  const GuiModel& gui = trace.gui.events.empty() ? baseline.gui : trace.gui;
  Suite suite = baseline.suite;
  const StepIndex test = suite.add(find_test(options.test, trace, baseline));
  if (configuration.application.command.empty()) configuration.application.command = trace.command;
  configuration.oracle.record = baseline.level;

  const LaunchPlan plan = launch_plan_for(configuration, options, &baseline);
  CounterMap counters;
  auto owned = std::make_unique<ApplicationSubject>(plan, counters);
  const ApplicationSubject& application = *owned;
  const auto subject = refereed(std::move(owned), configuration.tests.guidance);
  subject->reset({.cold = true, .renames = gui.renames});
  std::optional<Debugger> debugger;
  const Sequence sequence = suite.sequence_to(test);
  const auto before_step = [&](StepIndex step) {
    if (options.debugger && step == 2) debugger.emplace(application.process());
    const bool waits = options.visible && !options.debugger && step > 1;
    std::cout << log_safe(std::format("{:>3}  {}{}", step - 1, gui.describe(sequence[step - 1]),
                                      waits ? "  [Enter]" : ""))
              << std::endl;
    if (waits) wait_for_enter();
  };
  const Replay done = dart::replay(*subject, suite, test, {.before_step = before_step});
  const auto symptoms =
      evidence_of(done, baseline.level, standard_for(baseline, configuration.oracle)).symptoms();
  for (const auto& [step, symptom] : symptoms) {
    std::cout << std::format("\nAt step {}:\n", step - 1);
    print_symptom(symptom);
  }
  print_field("output", done.output);
  std::cout << (symptoms.empty() ? suite[test].change ? "PASSED" : "RAN, with nothing recorded to compare"
                                 : "FAILED")
            << std::endl;
  if (debugger) debugger->wait();
  if (options.visible && !debugger) wait_for_enter();
  return symptoms.empty() ? Status::passed : Status::failed;
}

}  // namespace dart::commands

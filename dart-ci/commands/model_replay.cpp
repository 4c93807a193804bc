#include <unistd.h>

#include <format>
#include <iostream>

#include "dart-ci/commands/model_commands.h"
#include "dart-ci/model_project.h"
#include "dart-ci/project.h"
#include "engine/model/execution/findings.h"
#include "engine/model/execution/follower.h"
#include "engine/run/replay.h"
#include "engine/support/error.h"
#include "engine/support/text.h"
#include "reporters/common/wording.h"

namespace dart::commands {
namespace {

StepIndex find_test(const std::string& wanted, const Trace& trace) {
  for (const Finding& finding : trace.findings) {
    if (finding.id == wanted) return finding.step;
  }
  for (StepIndex step = 1; step < trace.suite.size(); ++step) {
    if (to_text(trace.suite[step].id) == wanted) return step;
    if (trace.suite[step].is_test() && test_name(trace.suite, trace.gui, step) == wanted) return step;
  }
  throw Error("the model's suite has no test {}. Use an id or a name from a report", quote(wanted));
}

Status print_result(const Suite& suite, const model::Ledger& ledger, const std::string& output) {
  for (StepIndex step = 1; step < suite.size() && ledger.find(step) != nullptr; ++step) {
    const ChangePtr& observed = ledger.find(step)->sighting.observed;
    std::cout << log_safe(std::format("{:>3}  {}  {}", step - 1, suite[step].event.id(),
                                      observed ? one_line(to_text(values_of(observed->shown))) : ""))
              << '\n';
  }
  const std::vector<Cause> causes = model::group_failures(suite, ledger);
  for (const Cause& cause : causes) std::cout << '\n' << log_safe(cause.finding.headline) << '\n';
  std::cout << log_safe(output);
  const bool got_there = ledger.find(suite.size() - 1) != nullptr;
  if (causes.empty() && !got_there)
    throw Error("another allowed outcome happened, so the rest of the test could not run");
  std::cout << (causes.empty() ? "PASSED" : "FAILED") << std::endl;
  return causes.empty() ? Status::passed : Status::failed;
}

}  // namespace

std::optional<Status> replay_model(const Options& given) {
  Trace trace;
  if (exists(given.out / "trace.xml")) {
    trace = load_trace(given);
  } else if (exists(given.out / "suite.xml")) {
    trace.suite = read_suite_document(given.out / "suite.xml");
  }
  if (!trace.suite.model) return std::nullopt;
  if (given.debugger) throw Error("--debugger does not work with a model's tests");
  Options options = given;
  options.jobs = 1;
  if (options.command.empty()) options.command = trace.command;

  Selection selection;
  select_with_ancestors(trace.suite, find_test(options.test, trace), selection);
  const Suite suite = subset(trace.suite, selection);
  ModelProject project(options, *suite.model);
  model::Ledger ledger;
  const auto laboratory =
      project.open_laboratory(configuration_for(options), *suite.model, [&](auto interface) {
        return std::make_unique<model::Follower>(std::move(interface), suite, project.interface().checks,
                                                 ledger);
      });
  const auto wait_for_enter = [&](StepIndex step) {
    if (!options.visible || step == 1 || isatty(STDIN_FILENO) == 0) return;
    std::cout << log_safe(suite[step].event.id()) << "  [Enter]" << std::endl;
    std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  };
  std::string output;
  laboratory->workers.reset({.cold = true});
  laboratory->workers.run(1, [&](Subject& subject, std::size_t) {
    output = dart::replay(subject, suite, suite.size() - 1, {.before_step = wait_for_enter}).output;
  });
  return print_result(suite, ledger, output);
}

}  // namespace dart::commands

#include <format>
#include <iostream>

#include "dart-ci/commands/commands.h"
#include "dart-ci/configuration/starter.h"
#include "dart-ci/laboratory.h"
#include "dart-ci/project.h"
#include "engine/run/budget.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "platform/coverage/advice.h"
#include "platform/coverage/instrumentation.h"
#include "reporters/common/wording.h"

namespace dart::commands {
namespace {

namespace fs = std::filesystem;

TestSettings tests_within_budget(const Configuration& configuration, const Options& options) {
  Laboratory laboratory(configuration, options);
  const Budget budget = fit_to_budget(laboratory.executor, laboratory.settings,
                                      std::chrono::duration<double>(options.budget).count());
  laboratory.progress.end();
  if (laboratory.progress.is_cancelled()) throw Error("measuring was cancelled, so nothing was written");
  std::cout << std::format(
      "A test takes {} with {}. A run of {} should take {}; recording takes about three times that.\n",
      duration_text(budget.seconds_per_test), counted(laboratory.workers.count(), "job"),
      counted(budget.tests, "test"), duration_text(budget.seconds));
  return budget.settings;
}

// The folder under the project's own that the program is in.
fs::path build_folder(const fs::path& program) {
  return program.has_parent_path() && program.is_relative() ? *program.begin() : fs::path(".");
}

}  // namespace

Status init(const Options& options) {
  const fs::path file = find_configuration_file(options);
  if (exists(file)) throw Error("{} is already there: edit it, or remove it first", file.string());
  const fs::path project = absolute(file).parent_path().lexically_normal();
  const Configuration configuration{.application = {.project = project, .command = options.command}};
  const fs::path program = launch_plan_for(configuration, options).program;

  std::vector<std::string> command = options.command;
  const fs::path relative = program.lexically_proximate(project);
  if (command.front().find('/') != std::string::npos) {
    command.front() = *relative.begin() == ".." && fs::path(command.front()).is_absolute() ? program
                      : relative.has_parent_path()                                         ? relative
                                                                                           : "." / relative;
  }
  const bool covered = has_coverage(program);
  const TestSettings tests =
      options.budget.count() > 0 ? tests_within_budget(configuration, options) : TestSettings();
  write_file(file,
             starter_configuration(command, tests,
                                   covered ? std::optional(build_folder(command.front())) : std::nullopt));

  std::cout << log_safe(
                   covered ? "The build has coverage, so runs will write coverage.info and cobertura.xml."
                           : coverage_obstacle(program).value_or(
                                 "The build has no coverage, which is optional. " + coverage_advice(project)))
            << log_safe(std::format("\nWrote {}. Next: dart-ci run", file.string())) << '\n';
  return Status::passed;
}

}  // namespace dart::commands

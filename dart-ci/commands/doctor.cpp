#include <algorithm>
#include <format>
#include <functional>
#include <iostream>
#include <utility>

#include "dart-ci/commands/commands.h"
#include "dart-ci/laboratory.h"
#include "dart-ci/project.h"
#include "engine/run/self_test.h"
#include "engine/support/error.h"
#include "engine/support/text.h"
#include "platform/application/application_subject.h"
#include "platform/application/toolkit_detection.h"
#include "platform/coverage/advice.h"
#include "platform/coverage/instrumentation.h"
#include "platform/coverage/report_files.h"
#include "platform/process/cores.h"
#include "platform/process/tool.h"
#include "reporters/common/wording.h"

namespace dart::commands {
namespace {

class Checklist {
 public:
  // `look` says what it found, or throws what is wrong.
  bool require(std::string_view topic, const std::function<std::string()>& look) {
    const bool fine = check(topic, look, "PROBLEM");
    all_fine_ = all_fine_ && fine;
    return fine;
  }
  static bool prefer(std::string_view topic, const std::function<std::string()>& look) {
    return check(topic, look, "note");
  }

  [[nodiscard]] Status status() const { return all_fine_ ? Status::passed : Status::could_not_test; }

 private:
  static bool check(std::string_view topic, const std::function<std::string()>& look,
                    std::string_view if_wrong) {
    std::string text;
    bool fine = true;
    try {
      text = look();
    } catch (const std::exception& error) {
      text = error.what();
      fine = false;
    }
    std::string label = std::format("{:<9}{:<15}", fine ? "ok" : if_wrong, topic);
    for (const std::string_view line : split(text, '\n'))
      std::cout << log_safe(std::exchange(label, std::string(label.size(), ' ')).append(line)) << std::endl;
    return fine;
  }

  bool all_fine_ = true;
};

std::string path_of(const std::string& program, std::string_view package) {
  const auto path = find_program(program);
  if (!path) throw Error("{} is not on PATH: install it (on Debian, the package {})", program, package);
  return *path;
}

std::string describe(SandboxKind kind) {
  return kind == SandboxKind::namespaces ? "namespaces, with bubblewrap"
         : kind == SandboxKind::landlock ? "Landlock and seccomp"
                                         : "none: the application can reach all that you can";
}

void check_application(const Configuration& configuration, const Options& options, Checklist& list) {
  LaunchPlan plan;
  if (!list.require("program",
                    [&] { return (plan = launch_plan_for(configuration, options)).program.string(); }))
    return;
  CounterMap counters;
  ApplicationSubject subject(plan, counters);
  SelfTest test;
  const bool starts = list.require("start", [&] {
    test = self_test(subject, configuration.tests);
    return std::format("{} in {}: {} and {}", subject.provenance()["toolkit"],
                       duration_text(test.seconds_to_start), counted(test.widgets, "widget"),
                       counted(test.events, "event"));
  });
  if (!starts) return;
  list.require("route", [&] { return explain_route(plan, subject.provenance()["toolkit"]); });
  Checklist::prefer("snapshots", [&] {
    if (!test.snapshot_problem.empty()) throw Error("tests will run cold, since {}", test.snapshot_problem);
    return std::format("{} gave the same from a snapshot as from a cold start",
                       counted(test.events_tried, "event"));
  });
  const auto coverage = [&] {
    counters.throw_if_unreadable();
    if (!counters.empty()) return std::string("the build has coverage");
    throw Error("{}", coverage_obstacle(plan.program)
                          .value_or("the build has no coverage. " + coverage_advice(plan.settings.project)));
  };
  configuration.coverage.wanted ? list.require("coverage", coverage)
                                : Checklist::prefer("coverage", coverage);
}

}  // namespace

Status doctor(const Options& options) {
  Checklist list;
  Configuration configuration;
  const bool configured = list.require("configuration", [&] {
    configuration = configuration_for(options);
    const std::filesystem::path file = find_configuration_file(options);
    return exists(file) ? file.string() : "none, so the defaults";
  });
  list.require("baseline", [&] {
    const auto stored = load_baseline(options);
    return stored ? counted(stored->baseline.suite.test_count(), "test") : "none yet";
  });
  list.require("X server", [] { return path_of("Xvfb", "xvfb"); });
  list.require("fonts", [] { return find_fonts().front().parent_path().string(); });
  list.require("sandbox", [&] { return describe(choose_sandbox(configuration.application.sandbox.kind)); });
  list.require("adapters", describe_adapters);
  list.require("jobs", [] { return std::to_string(available_cores()); });
  configuration.coverage.wanted ? list.require("report tools", check_report_tools)
                                : Checklist::prefer("report tools", check_report_tools);
  if (configured && configuration.application.command.empty())
    std::cout << "To check an application too: dart-ci doctor -- COMMAND\n";
  if (configured && !configuration.application.command.empty())
    check_application(configuration, options, list);
  return list.status();
}

}  // namespace dart::commands

#include "dart-ci/results.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <format>
#include <iostream>
#include <utility>

#include "dart-ci/changed.h"
#include "dart-ci/ci_system.h"
#include "dart-ci/mail.h"
#include "dart-ci/recording.h"
#include "dart-ci/selection.h"
#include "dart-ci/shards.h"
#include "engine/documents/baseline_folder.h"
#include "engine/documents/trace_document.h"
#include "engine/run/approval.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/names.h"
#include "platform/coverage/advice.h"
#include "platform/coverage/coverage_report.h"
#include "platform/coverage/instrumentation.h"
#include "platform/process/scratch_folder.h"
#include "platform/process/tool.h"
#include "platform/symbols/places.h"
#include "reporters/report.h"
#include "reporters/terminal/summary.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

constexpr int least_lengths_shown = 3;

// So that `replay` finds the program in another checkout.
std::vector<std::string> portable(std::vector<std::string> command) {
  if (!command.empty() && is_inside(command.front(), fs::current_path()))
    command.front() = "." / project_relative(command.front(), fs::current_path());
  return command;
}

RunResult compare_runnable_tests(Laboratory& laboratory, const Baseline& baseline,
                                 const Selection& selection) {
  const Suite& suite = baseline.suite;
  Selection runnable(suite.size(), true);
  for (StepIndex step = 1; step < suite.size() && !laboratory.plan.has_path_aliases(); ++step)
    runnable[step] = runnable[suite[step].parent] && suite[step].purpose != Purpose::fixed_paths;
  if (!std::ranges::contains(runnable, false))
    return compare(laboratory.executor, baseline, selection, laboratory.settings);

  // Without these tests it is still a whole run. The steps that lead only to them go too.
  Baseline remaining = baseline;
  remaining.suite = subset(suite, select_tests(suite, [&](StepIndex step) { return runnable[step]; }));
  Selection remaining_selection(remaining.suite.size(), true);
  for (StepIndex step = 1; step < remaining.suite.size(); ++step)
    remaining_selection[step] = selection[*suite.find(remaining.suite[step].id)];
  RunResult result = compare(laboratory.executor, remaining, remaining_selection, laboratory.settings);
  result.trace.notes.push_back(
      std::format("Skipped {} that can be repeated only under the sandbox `namespaces`, which fixes the "
                  "names of the private directories.",
                  counted(suite.test_count() - remaining.suite.test_count(), "test")));
  return result;
}

std::vector<std::string> gates_missed_by(const Trace& trace, const Options& options) {
  if (options.shard || trace.left_out > 0) return {};
  std::vector<std::string> missed = missed_gates(trace, options.gates);
  missed.append_range(trace.unevaluated_expectations);
  return missed;
}

}  // namespace

std::string rerun_flags(const Options& options) {
  std::string flags;
  if (options.config) flags += " --config " + shell_word(*options.config);
  if (options.baseline != default_baseline) flags += " --baseline " + shell_word(options.baseline);
  if (options.out != default_out) flags += " --out " + shell_word(options.out);
  return flags;
}

std::string patch_for(const Baseline& baseline, const Trace& trace, const Options& options) {
  std::vector<bool> chosen;
  for (const Finding& finding : trace.findings)
    chosen.push_back(is_approvable(finding) && !finding.fault && !needs_whole_run(finding, trace));
  if (trace.cancelled || std::ranges::none_of(chosen, std::identity())) return {};
  const fs::path relative = proximate(options.baseline);
  const fs::path folder = *relative.begin() == ".." ? relative.filename() : relative;
  const ScratchFolder scratch;
  for (const auto& [name, content] : load_documents(options.baseline))
    write_file(scratch.path() / "a" / folder / name, content);
  for (const auto& [name, content] : baseline_documents(approve(baseline, trace, chosen)))
    write_file(scratch.path() / "b" / folder / name, content);
  return run_tool({"diff", "--recursive", "--unified", "--new-file", "a", "b"}, scratch.path()).output;
}

void save_results(RunResult& result, const Laboratory& laboratory, const CoverageConfiguration& coverage,
                  const Baseline* baseline, const Options& options) {
  Trace& trace = result.trace;
  const fs::path& project = laboratory.plan.settings.project;
  if (trace.application.empty()) trace.application = laboratory.plan.program.filename();
  trace.command = portable(options.command);
  // A failure here must not lose the run's other results.
  try {
    trace.code =
        write_coverage(laboratory.counters, result.code,
                       {project, coverage.build, coverage.sources, options.shard.has_value()}, options.out);
    for (FileCoverage& file : trace.code) file.covered_by_length.erase(Executor::beyond_the_matrix);
    if (coverage.wanted && trace.code.empty() && !trace.cancelled && trace.suite.size() > 1) {
      throw Error(
          "{}", coverage_obstacle(laboratory.plan.program)
                    .value_or(std::format("coverage was asked for, but {} counted nothing in the sources. {}",
                                          trace.application, coverage_advice(project))));
    }
  } catch (const Error& error) {
    (coverage.wanted ? trace.failure : trace.notes.emplace_back()) =
        std::format("No coverage was written: {}", error.what());
  }
  if (result.shard) {
    result.shard->program = get_program_identity(laboratory.plan.settings.command);
    result.shard->expectations = laboratory.settings.tests.guidance.expectations;
    save_shard(std::move(*result.shard), trace, options);
  } else {
    keep_test_map(trace, laboratory, coverage, options);
  }
  write_file(options.out / "trace.xml", trace_document(trace));
  write_file(options.out / "baseline.patch", baseline == nullptr ? "" : patch_for(*baseline, trace, options));
}

Trace run_baseline(const StoredBaseline& stored, Configuration configuration, const Options& options,
                   const Stopwatch& watch) {
  const Baseline& baseline = stored.baseline;
  Choice choice = choose_tests(stored, configuration, options);
  const Level wanted = std::exchange(configuration.oracle.record, baseline.level);
  Laboratory laboratory(configuration, options, &baseline);
  laboratory.executor.put_first(std::move(choice.first));
  RunResult result = compare_runnable_tests(laboratory, baseline, choice.selection);
  laboratory.progress.end();
  result.trace.untouched = choice.untouched;
  std::ranges::move(choice.notes, std::back_inserter(result.trace.notes));
  if (configuration.oracle.compare < baseline.level) {
    result.trace.notes.push_back(std::format(
        "The baseline holds only the level {}, so that was compared. Run with --record to get {}.",
        name_of(baseline.level), name_of(wanted)));
  }
  result.trace.baseline = stored.digest;
  result.trace.seconds = watch.seconds();
  save_results(result, laboratory, configuration.coverage, &baseline, options);
  return std::move(result.trace);
}

void publish(const Trace& trace, const Options& options) {
  int lengths = least_lengths_shown;
  for (StepIndex step = 1; step < trace.suite.size(); ++step) {
    if (trace.suite[step].purpose == Purpose::matrix) lengths = std::max(lengths, trace.suite[step].length);
  }
  std::string command = trace.command.empty() ? "" : " --";
  for (const std::string& word : trace.command) command += ' ' + shell_word(word);
  Report report{trace,       event_coverage(trace, std::min(lengths, longest_length)),
                trace.code,  options.fail_on,
                options.out, rerun_flags(options),
                command};
  report.missed_gates = gates_missed_by(trace, options);
  report.gates_are_waived = options.gates.any() && trace.left_out > 0 && !options.shard;
  write_reports(report);
  print_summary(
      std::cout, report,
      isatty(STDOUT_FILENO) != 0 && std::getenv("NO_COLOR") == nullptr && std::getenv("CI") == nullptr);
  tell_ci_system(report, options);
  mail_summary(report, options);
}

Status status_of(const Trace& trace, const Options& options) {
  if (trace.cancelled) throw Error("the run was cancelled, so its reports are partial");
  if (!trace.failure.empty()) throw Error("{}", trace.failure);
  if (std::ranges::any_of(trace.findings,
                          [&](const Finding& finding) { return fails(finding, options.fail_on); }))
    return Status::failed;
  if (!has_tested(trace) && !trace.untouched && !options.shard) {
    throw Error(
        "no test ran: {} offered no event that could be performed. Check tests.verbs, tests.skip and "
        "tests.lengths, or run `dart-ci doctor`",
        trace.application);
  }
  const std::vector<std::string> missed = gates_missed_by(trace, options);
  if (!missed.empty() && options.gates.lines && trace.code.empty()) throw Error("{}", missed.front());
  return missed.empty() ? Status::passed : Status::failed;
}

}  // namespace dart

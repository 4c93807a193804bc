#include "dart-ci/commands/model_commands.h"

#include <algorithm>
#include <format>
#include <iostream>

#include "dart-ci/ci_system.h"
#include "dart-ci/model_project.h"
#include "dart-ci/output_folder.h"
#include "dart-ci/results.h"
#include "dart-ci/selection.h"
#include "engine/documents/trace_document.h"
#include "engine/model/execution/model_run.h"
#include "engine/model/execution/traces.h"
#include "engine/model/generation/generator.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "reporters/common/model_facts.h"
#include "reporters/common/wording.h"
#include "reporters/html/html_report.h"

namespace dart::commands {
namespace {

Suite generate_suite(const ModelProject& project, const std::vector<Trace>& traces, const Options& options) {
  std::optional<model::Lessons> lessons;
  if (!traces.empty()) lessons = lessons_from(*project.model(), traces);
  Suite suite = model::generate(*project.model(), project.files(), lessons ? &*lessons : nullptr);
  write_file(options.out / "suite.xml", suite_document(suite));
  return suite;
}

void print_plan(std::ostream& stream, const Suite& suite, const Options& options) {
  for (const Fact& fact : model_facts(suite, Counting::planned))
    stream << std::format("  {:<9} {}\n", fact.topic, log_safe(one_line(fact.text, 1000)));
  stream << std::format("Generated {}. Wrote {}\n", suite_size_text(suite),
                        (options.out / "suite.xml").string());
}

std::vector<Trace> load_traces(const Options& options, const std::string& digest) {
  std::vector<Trace> traces;
  for (const auto& file : options.traces) {
    if (traces.emplace_back(read_trace_document(file)).baseline != digest)
      throw Error("{} is the trace of another model, or of this one before it changed: run its tests again",
                  file.string());
  }
  return traces;
}

void write_plan(Suite suite, const Options& options) {
  Trace trace{.application = suite.model->name};
  trace.results.resize(suite.size());
  trace.suite = std::move(suite);
  write_html({.trace = trace, .out = options.out, .flags = rerun_flags(options)});
  std::cout << "Report  " << log_safe(shown_path(options.out / "index.html")) << '\n';
}

Trace execute(Suite suite, ModelProject& project, const Options& options, const Stopwatch& watch) {
  if (options.record || options.reduced || options.changed || options.explore.count() > 0)
    throw Error("--record, --explore, --reduced and --changed are about a baseline, and a model has none");
  if (suite.size() == 1) throw Error("the suite has no tests: generate it without --trace");
  Configuration configuration = configuration_for(options);
  const bool has_gui = project.interface().table.has_value();
  if (!has_gui) configuration.coverage = {};

  ModelOutline outline = *suite.model;
  outline.files = project.files();
  const auto shared_outline = suite.model = std::make_shared<const ModelOutline>(std::move(outline));
  const std::size_t all_tests = suite.test_count();
  if (!options.filters.empty())
    suite = subset(suite, choose_tests({{.suite = suite}}, configuration, options).selection);
  const std::size_t chosen_tests = suite.test_count();
  std::optional<ShardEvidence> shard;
  if (options.shard) {
    shard = {.shard = *options.shard, .plan = digest_of_steps(suite), .left_out = all_tests - chosen_tests};
    suite = subset(suite, share_of(suite, *options.shard));
  }
  const std::size_t left_out = all_tests - suite.test_count();

  model::ModelRun run(std::move(suite), project.model(), project.interface().checks);
  const auto laboratory = project.open_laboratory(
      configuration, *shared_outline, [&](auto interface) { return run.follow(std::move(interface)); });
  RunResult result = run.run(laboratory->executor, laboratory->settings);
  laboratory->progress.end();
  result.shard = std::move(shard);
  if (!has_gui) result.trace.application = shared_outline->name;
  result.trace.baseline = shared_outline->digest;
  result.trace.left_out = left_out;
  result.trace.seconds = watch.seconds();
  save_results(result, *laboratory, configuration.coverage, nullptr, options);
  return std::move(result.trace);
}

}  // namespace

Suite load_model_suite(const Options& options) {
  const auto file = options.out / "suite.xml";
  Suite suite = exists(file) ? read_suite_document(file) : Suite();
  if (!suite.model)
    throw Error("{} is not a model's suite, or not there: do `dart-ci generate --model FILE` first",
                file.string());
  return suite;
}

bool show_plan(const Options& options) {
  const auto file = options.out / "suite.xml";
  Suite suite = exists(file) ? read_suite_document(file) : Suite();
  if (!suite.model) return false;
  write_plan(std::move(suite), options);
  // A job whose `execute` went wrong must not end green.
  if (is_in_ci()) throw Error("the suite has not been run, and CI is set: do `dart-ci execute` first");
  return true;
}

Status generate_from_model(const Options& options) {
  std::optional<OutputFolder> out;
  // The last run's trace.xml may be one of the traces, so it must be read before it is removed.
  if (options.traces.empty()) out.emplace(options.out, OutputFolder::Stage::generate);
  std::optional<ModelProject> project(options);
  const auto traces =
      options.traces.empty() ? std::vector<Trace>() : load_traces(options, digest_of(*project->model()));
  if (!out) out.emplace(options.out, OutputFolder::Stage::generate);
  Suite suite = generate_suite(*project, traces, options);
  project.reset();
  if (!traces.empty())
    std::cout << (suite.size() == 1 ? "Nothing more can be covered.\n"
                                    : "For what the traces did not cover:\n");
  print_plan(std::cout, suite, options);
  write_plan(std::move(suite), options);
  return Status::passed;
}

Trace execute_model(Suite suite, const Options& options, const Stopwatch& watch) {
  ModelProject project(options, *suite.model);
  return execute(std::move(suite), project, options, watch);
}

Status run_model(const Options& options) {
  const Stopwatch watch;
  const OutputFolder out(options.out, OutputFolder::Stage::rip);
  ModelProject project(options);
  const Trace trace = execute(generate_suite(project, {}, options), project, options, watch);
  publish(trace, options);
  return status_of(trace, options);
}

Trace trace_to_report(Options options) {
  if (options.traces.empty()) {
    Trace trace = load_trace(options);
    if (!model::is_translated(trace)) return trace;
    options.traces = {options.out / "trace.xml"};
  }
  Suite suite = load_model_suite(options);
  const ModelProject project(options, *suite.model);
  if (project.model() == nullptr) throw Error("the suite names no model: give its files with --model");
  const std::vector<Trace> traces = load_traces(options, suite.model->digest);
  Trace trace = join_translated(std::move(suite), *project.model(), traces);
  write_file(options.out / "trace.xml", trace_document(trace));
  return trace;
}

Status translate(const Options& options) {
  std::optional<ModelProject> project;
  Suite suite;
  if (options.models.empty()) {
    suite = load_model_suite(options);
    project.emplace(options, *suite.model);
  } else {
    const OutputFolder out(options.out, OutputFolder::Stage::generate);
    suite = generate_suite(project.emplace(options), {}, options);
    print_plan(std::cerr, suite, options);
  }
  const TestingInterface& interface = project->interface();
  const auto found = interface.translations.find(options.language);
  if (found == interface.translations.end())
    throw Error("the model's files have no `translations.{}`: add that section", printable(options.language));
  for (const auto& [variable, source] : interface.checks) {
    const auto is_its = [&name = variable](const auto& check) {
      return check.first == name || check.first.starts_with(name + '.');
    };
    if (std::ranges::none_of(found->second.checks, is_its))
      throw Error("{}: translated tests cannot run this. Write it again under `translations.{}.checks`",
                  source.place, options.language);
  }
  if (suite.size() == 1) throw Error("the suite has no tests to translate");
  if (!(std::cout << model::translate(suite, found->second) << std::flush))
    throw Error("the tests could not be written");
  return Status::passed;
}

}  // namespace dart::commands

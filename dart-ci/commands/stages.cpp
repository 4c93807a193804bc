#include <format>
#include <iostream>

#include "dart-ci/commands/commands.h"
#include "dart-ci/commands/model_commands.h"
#include "dart-ci/output_folder.h"
#include "dart-ci/results.h"
#include "engine/generator/generator.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace dart::commands {
namespace {

using Stage = OutputFolder::Stage;

GuiModel latest_model(const Options& options) {
  if (exists(options.out / "gui.xml")) return read_gui_document(options.out / "gui.xml");
  if (auto stored = load_baseline(options)) return std::move(stored->baseline.gui);
  throw Error("there is no {} and no baseline: do `dart-ci rip` first", (options.out / "gui.xml").string());
}

// The generated suite, with the baseline's expectations for the steps that it has too.
StoredBaseline generated_suite(Suite suite, const Configuration& configuration, const Options& options) {
  StoredBaseline stored =
      load_baseline(options).value_or(StoredBaseline{empty_baseline(configuration.oracle)});
  Baseline& baseline = stored.baseline;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const auto recorded = baseline.suite.find(suite[step].id);
    if (recorded && !suite[step].change) suite[step].change = baseline.suite[*recorded].change;
  }
  baseline.suite = std::move(suite);
  if (exists(options.out / "gui.xml")) baseline.gui = latest_model(options);
  return stored;
}

Trace execute_suite(const Options& options) {
  const Stopwatch watch;
  if (!options.models.empty()) return execute_model(load_model_suite(options), options, watch);
  const auto file = options.out / "suite.xml";
  Suite suite = exists(file) ? read_suite_document(file) : Suite();
  if (suite.model) return execute_model(std::move(suite), options, watch);
  const Configuration configuration = configuration_for(options);
  const auto stored =
      exists(file) ? generated_suite(std::move(suite), configuration, options) : load_baseline(options);
  if (!stored) throw Error("there is no {} and no baseline: do `dart-ci generate` first", file.string());
  return run_baseline(*stored, configuration, options, watch);
}

}  // namespace

Status rip(const Options& options) {
  const OutputFolder out(options.out, Stage::rip);
  Laboratory laboratory(configuration_for(options), options);
  const auto stored = load_baseline(options);
  const Baseline ripped =
      dart::rip(laboratory.executor, laboratory.settings, stored ? stored->baseline.gui.renames : Renames());
  laboratory.progress.end();
  if (laboratory.progress.is_cancelled()) throw Error("ripping was cancelled, so no gui.xml was written");
  if (ripped.gui.events.empty())
    throw Error("no event was found. `dart-ci doctor` shows what the application does as it starts");
  write_file(options.out / "gui.xml", gui_document(ripped.gui, ripped.suite));
  std::cout << std::format("Found {} in {}. Wrote {}\n", counted(ripped.gui.events.size(), "event"),
                           counted(ripped.gui.components.size(), "component"),
                           (options.out / "gui.xml").string());
  return Status::passed;
}

Status generate(const Options& options) {
  if (!options.models.empty()) return generate_from_model(options);
  const OutputFolder out(options.out, Stage::generate);
  const Suite suite = dart::generate(latest_model(options), configuration_for(options).tests);
  write_file(options.out / "suite.xml", suite_document(suite));
  std::cout << std::format("Generated {}. Wrote {}\n", counted(suite.test_count(), "test"),
                           (options.out / "suite.xml").string());
  return Status::passed;
}

Status execute(const Options& options) {
  const OutputFolder out(options.out, Stage::execute);
  const Trace trace = execute_suite(options);
  std::cout << std::format("Executed {}, with {}. Wrote {}\n", counted(trace.suite.test_count(), "test"),
                           counted(trace.findings.size(), "finding"), (options.out / "trace.xml").string());
  return status_of(trace, options);
}

Status report(const Options& options) {
  const OutputFolder out(options.out, Stage::report);
  if (options.traces.empty() && !exists(options.out / "trace.xml") && show_plan(options))
    return Status::passed;
  const Trace trace = trace_to_report(options);
  publish(trace, options);
  return status_of(trace, options);
}

}  // namespace dart::commands

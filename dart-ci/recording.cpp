#include "dart-ci/recording.h"

#include <format>

#include <climits>
#include "engine/documents/baseline_folder.h"
#include "engine/run/error_dialog.h"
#include "engine/run/known_failures.h"
#include "engine/support/error.h"
#include "engine/support/regex.h"
#include "engine/support/text.h"

namespace dart {

namespace {

// Recording again is the remedy for a damaged baseline, so that is no error here.
std::optional<Baseline> load_replaced_baseline(const Options& options) try {
  return load_baseline(options).transform([](StoredBaseline stored) { return std::move(stored.baseline); });
} catch (const Error&) {
  return std::nullopt;
}

// A baseline from dart-ci 0.1 does not name its program. In the default directory, it is that of the default
// configuration.
std::string infer_recorded_program(const Baseline& baseline, const Options& options) try {
  if (!baseline.program.empty() || !options.config || options.baseline != default_baseline)
    return baseline.program;
  return get_program_identity(configuration_for({}).application.command);
} catch (const Error&) {
  return {};
}

void check_same_program(const std::optional<Baseline>& replaced, const std::string& program,
                        const Options& options) {
  const std::string recorded = replaced ? infer_recorded_program(*replaced, options) : "";
  if (recorded.empty() || program.empty() || recorded == program) return;
  throw Error(
      "{} is the baseline of {}, and recording {} would replace it. Choose another directory with "
      "--baseline, or "
      "remove this one if the program was renamed",
      options.baseline.string(), quote(recorded), quote(program));
}

}  // namespace

std::string get_program_identity(const std::vector<std::string>& command) {
  static const Regex launcher(R"((python|java|gjs|qml|qmlscene|perl|ruby|node|electron|sh|bash|env)[-.\d]*)");
  std::vector<std::string> names;
  for (const std::string& word : command) {
    if (word.starts_with('-') || word.contains('=')) continue;
    const std::string name = std::filesystem::path(word).filename();
    const auto groups = launcher.match(std::string(first_bytes(name, NAME_MAX)));
    names.push_back(groups ? (*groups)[1] : printable(first_bytes(name, NAME_MAX)));
    if (!groups) break;
  }
  return join(names, " ");
}

Trace record_baseline(const Configuration& configuration, const Options& options, const Stopwatch& watch) {
  if (!options.filters.empty())
    throw Error("--filter chooses among recorded tests, so it cannot be used while recording");
  if (options.shard && options.explore.count() > 0) {
    throw Error(
        "shards have to explore alike, and --explore goes by each machine's speed: raise tests.explore "
        "instead");
  }
  const RecordingOrigin origin{get_program_identity(configuration.application.command),
                               get_recordable_entries(configuration.application.project)};
  check_same_program(load_replaced_baseline(options), origin.program, options);
  Laboratory laboratory(configuration, options);
  RunResult result = record(laboratory.executor, laboratory.settings);
  laboratory.progress.end();
  if (!options.shard) store_recording(result.trace, configuration.oracle, origin, options);
  result.trace.seconds = watch.seconds();
  save_results(result, laboratory, configuration.coverage, nullptr, options);
  return std::move(result.trace);
}

void store_recording(Trace& trace, const OracleSettings& oracle, const RecordingOrigin& origin,
                     const Options& options) {
  if (trace.cancelled || !has_tested(trace) || !check_for_error_dialog(trace.gui, trace.suite).empty())
    return;
  const bool replaces = options.record || !load_documents(options.baseline).empty();
  const std::optional<Baseline> replaced = load_replaced_baseline(options);
  check_same_program(replaced, origin.program, options);
  Baseline baseline = baseline_of(trace, {.oracle = oracle});
  if (replaced) inherit_suppressions(*replaced, trace, baseline);
  baseline.program = origin.program;
  baseline.project_entries = origin.project_entries;
  const Documents documents = baseline_documents(baseline);
  store_baseline(options, documents);
  trace.baseline = digest_of(documents);
  trace.notes.push_back(std::format("{} baseline was recorded in {}: commit it.",
                                    replaces ? "A new" : "There was no baseline. A",
                                    options.baseline.string()));
}

}  // namespace dart

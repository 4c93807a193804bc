#include <algorithm>
#include <format>
#include <iostream>

#include "dart-ci/commands/commands.h"
#include "dart-ci/output_folder.h"
#include "dart-ci/results.h"
#include "engine/documents/baseline_folder.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/names.h"
#include "platform/coverage/advice.h"
#include "platform/coverage/instrumentation.h"
#include "reporters/common/wording.h"
#include "reporters/reduction/reduction.h"

namespace dart::commands {
namespace {

// The toolkit's templates and generated code also run whenever the widgets are read.
CodeHits in_own_code(CodeHits hits, SourceFunctions& functions) {
  std::erase_if(hits, [&](const CodeHit& hit) {
    return (hit.kind == CodeHit::Kind::arc && !functions.holder_of(hit.counter)) ||
           (hit.kind == CodeHit::Kind::function && functions.own_name_of(hit.counter).empty());
  });
  return hits;
}

void check_build(const Footprints& footprints, const Laboratory& laboratory, Strategy strategy) {
  const std::string program = laboratory.plan.program.filename();
  laboratory.counters.throw_if_unreadable();
  if (!footprints.has_any(CodeHit::Kind::arc)) {
    throw Error("{}",
                coverage_obstacle(laboratory.plan.program)
                    .value_or(std::format("reducing needs to know what code ran, and {} was built without "
                                          "--coverage. {}",
                                          program, coverage_advice(laboratory.plan.settings.project))));
  }
  if (strategy != Strategy::behaviour && !footprints.has_any(CodeHit::Kind::thread)) {
    throw Error(
        "--strategy {} needs to know what was called, and {} was built without -finstrument-functions: add "
        "that beside --coverage, or use the default strategy",
        name_of(strategy), program);
  }
}

}  // namespace

Status reduce(const Options& options) {
  const Stopwatch watch;
  const OutputFolder out(options.out, OutputFolder::Stage::execute);
  auto stored = load_baseline(options);
  if (!stored)
    throw Error("there is no baseline in {}: `dart-ci run` records one", options.baseline.string());
  Baseline& baseline = stored->baseline;
  Configuration configuration = configuration_for(options);
  configuration.oracle.record = baseline.level;
  if (options.strategy != Strategy::behaviour)
    configuration.application.environment.emplace(wire::calls_variable, "1");

  Laboratory laboratory(configuration, options, &baseline);
  Footprints footprints;
  bool has_started = false;
  laboratory.executor.listen([&](StepId step, const CodeHits& hits) {
    footprints.add(step, in_own_code(hits, laboratory.functions));
    if (!std::exchange(has_started, true)) check_build(footprints, laboratory, options.strategy);
  });
  RunResult result =
      compare(laboratory.executor, baseline, Selection(baseline.suite.size(), true), laboratory.settings);
  laboratory.progress.end();
  Trace& trace = result.trace;
  if (!trace.unevaluated_expectations.empty() ||
      std::ranges::any_of(trace.findings,
                          [](const Finding& finding) { return fails(finding, FailOn::difference); })) {
    trace.baseline = stored->digest;
    trace.seconds = watch.seconds();
    trace.notes.emplace_back("The suite was not reduced: that needs a build which passes.");
    save_results(result, laboratory, configuration.coverage, &baseline, options);
    publish(trace, options);
  }
  if (const Status status = status_of(trace, options); status != Status::passed) return status;

  laboratory.counters.throw_if_unreadable();
  const Stopwatch analysis;
  baseline.stand_ins = dart::reduce(baseline, footprints, options.strategy);
  const double seconds = analysis.seconds();
  write_file(options.out / "reduction.txt", reduction_listing(baseline, [&](StepId step) {
               const CodeHits& hits = *footprints.of(step);
               const auto handler = std::ranges::find(hits, CodeHit::Kind::function, &CodeHit::kind);
               return handler == hits.end() ? "" : laboratory.functions.own_name_of(handler->counter);
             }));
  if (digest_of(load_documents(options.baseline)) != stored->digest)
    throw Error("{} changed while it was being reduced, and was left alone: reduce again",
                options.baseline.string());
  store_baseline(options, baseline_documents(baseline));
  std::cout << log_safe(
      std::format("{}. Analysing took {}.\n{} says which test stands for each of the others.\n"
                  "Updated {}: commit it, and use `dart-ci run --reduced`.\n",
                  reduction_summary(baseline), duration_text(seconds),
                  (options.out / "reduction.txt").string(), options.baseline.string()));
  return Status::passed;
}

}  // namespace dart::commands

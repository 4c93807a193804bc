#include "engine/model/execution/traces.h"

#include <algorithm>
#include <format>
#include <functional>

#include "engine/model/execution/analyser.h"
#include "engine/model/execution/findings.h"
#include "engine/model/execution/judge.h"
#include "engine/suite/model_coverage.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

// Each trace was a whole run of its tests, and running them again is the user's work.
constexpr std::uint32_t attempts_in_traces = 1;

Symptom symptom_of(const Trace& trace, StepIndex step) {
  const StepResult& result = trace.results[step];
  const Finding* finding = result.finding ? &trace.findings[*result.finding] : nullptr;
  if (finding != nullptr && finding->fault) return {.fault = std::make_shared<Fault>(*finding->fault)};
  if (!result.differences.empty()) return {.differences = result.differences};
  if (finding != nullptr) return {.obstacle = finding->headline};
  return {.differences = {complaint(trace.suite[step].event, "it failed")}};
}

// `add` puts a step of the trace into the suite, after that parent.
void read_steps(const Trace& trace, const std::function<StepIndex(StepIndex parent, const Step&)>& add,
                const Suite& suite, Ledger& ledger) {
  std::vector<StepIndex> places(trace.suite.size(), Suite::root);
  for (StepIndex index = 1; index < trace.suite.size(); ++index) {
    const Step& step = trace.suite[index];
    const StepResult& result = trace.results[index];
    const StepIndex place = places[index] = add(places[step.parent], step);
    Sighting sighting{
        .observed = step.change, .seconds = result.seconds, .from_snapshot = result.from_snapshot};
    if (result.verdict == Verdict::failed || result.verdict == Verdict::flaky) {
      sighting.symptom = symptom_of(trace, index);
      ledger.note(place, std::move(sighting));
    } else if (step.prediction) {
      for (const std::uint32_t outcome : step.prediction->happened) {
        if (outcome >= suite[place].prediction->allowed->size())
          throw Error("in the trace, `{}` has an outcome that the model does not", step.event.id());
        sighting.outcome = outcome;
        ledger.note(place, sighting);
      }
    }
  }
}

Analyser analyse(const Model& model, const std::vector<Trace>& traces, Suite& suite, Ledger& ledger) {
  SuiteBuilder builder(model.tasks, suite);
  for (const Trace& trace : traces)
    read_steps(
        trace, [&](StepIndex parent, const Step& step) { return builder.add(parent, step.event); }, suite,
        ledger);
  Analyser analyser(model, attempts_in_traces);
  analyser.read(suite, builder, ledger);
  return analyser;
}

// A shard has already examined it.
void adopt_finding(const std::vector<const Trace*>& shards, const Suite& suite, Finding& finding) {
  for (const Trace* shard : shards) {
    for (const Finding& known : shard->findings) {
      if (shard->suite[known.step].id != suite[finding.step].id) continue;
      const StepIndex step = finding.step;
      finding = known;
      finding.step = step;
      finding.tests = 0;
      if (finding.standing == Finding::Standing::failing) return;
    }
  }
}

}  // namespace

bool is_translated(const Trace& trace) {
  return !trace.suite.model && trace.provenance.contains("translation");
}

Trace join_translated(Suite suite, const Model& model, const std::vector<Trace>& traces) {
  const std::vector<bool> planned = covered_tasks(suite, Counting::planned);
  Ledger ledger;
  analyse(model, traces, suite, ledger).note_misses(planned, suite);
  Trace joined{.application = suite.model->name, .baseline = suite.model->digest};
  for (const Trace& trace : traces) {
    joined.provenance.insert(trace.provenance.begin(), trace.provenance.end());
    joined.seconds += trace.seconds;
  }
  give_verdicts(suite, ledger, group_failures(suite, ledger), joined);
  const auto missing = std::ranges::count_if(
      reported_steps(joined), [&](StepIndex step) { return joined.results[step].verdict == Verdict::unrun; });
  if (missing > 0 && joined.findings.empty())
    joined.failure = std::format("no trace has {} of the suite. Run them all, and give each trace",
                                 counted(missing, "test"));
  return joined;
}

Trace join_shards(const std::vector<const Trace*>& shards) {
  Trace joined = *shards.front();
  ModelOutline outline = *joined.suite.model;
  joined.findings.clear();
  joined.notes.clear();
  joined.jobs = 0;
  Suite suite;
  Ledger ledger;
  const auto add = [&](StepIndex parent, const Step& step) {
    const StepIndex place = suite.add(parent, step.event);
    if (step.is_test()) suite.mark_test(place, step.purpose, step.length);
    suite[place].prediction =
        std::make_shared<const Prediction>(Prediction{step.prediction->allowed, step.prediction->claims});
    return place;
  };
  for (const Trace* shard : shards) {
    read_steps(*shard, add, suite, ledger);
    outline.gaps.insert(shard->suite.model->gaps.begin(), shard->suite.model->gaps.end());
    joined.provenance.insert(shard->provenance.begin(), shard->provenance.end());
    joined.seconds = std::max(joined.seconds, shard->seconds);
    joined.jobs += shard->jobs;
    if (joined.failure.empty()) joined.failure = shard->failure;
  }
  suite.model = std::make_shared<const ModelOutline>(std::move(outline));
  std::vector<Cause> causes = group_failures(suite, ledger);
  for (Cause& cause : causes) {
    adopt_finding(shards, suite, cause.finding);
    if (cause.steps.size() > 1) cause.finding.standing = Finding::Standing::failing;
  }
  give_verdicts(suite, ledger, std::move(causes), joined);
  return joined;
}

Lessons lessons_from(const Model& model, const std::vector<Trace>& traces) {
  Suite suite;
  Ledger ledger;
  return analyse(model, traces, suite, ledger).lessons();
}

}  // namespace dart::model

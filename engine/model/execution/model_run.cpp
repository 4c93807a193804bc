#include "engine/model/execution/model_run.h"

#include <algorithm>
#include <format>

#include "engine/model/execution/feedback.h"
#include "engine/model/execution/findings.h"
#include "engine/model/execution/shortener.h"
#include "engine/run/replay.h"
#include "engine/run/tracing.h"
#include "engine/suite/model_coverage.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

constexpr std::size_t most_causes_examined = 30;
constexpr int tries_to_confirm = 3;
constexpr std::size_t most_steps_pictured = 40;

// The executor does not try a stimulus that has only ever hung, so no follower has heard of these steps.
void note_hangs(const Suite& suite, const Observations& seen, Ledger& ledger) {
  std::map<Event, Sighting> hangs;
  for (StepIndex step = 1; step < seen.size(); ++step) {
    if (seen[step].fault && ledger.failures_at(step) > 0)
      hangs.emplace(suite[step].event, ledger.find(step)->sighting);
  }
  for (StepIndex step = 1; step < seen.size(); ++step) {
    const auto hang = hangs.find(suite[step].event);
    if (seen[step].obstacle && *seen[step].obstacle == hung_before && hang != hangs.end())
      ledger.note(step, hang->second);
  }
}

}  // namespace

RunResult ModelRun::run(Executor& executor, const RunSettings& settings) {
  RunResult result;
  Trace& trace = result.trace;
  executor.workers().reset({.cold = settings.cold});
  Observations seen;
  executor.announce("Testing", suite_, Selection(suite_.size(), true), seen);
  executor.observe_all(suite_, seen, &result.code);
  note_hangs(suite_, seen, ledger_);
  if (model_ != nullptr && !executor.progress().is_cancelled()) analyse(executor, result);
  std::vector<Cause> causes = group_failures(suite_, ledger_);
  confirm(executor, settings, causes);
  complete_trace(trace, executor, {}, settings);
  give_verdicts(suite_, ledger_, std::move(causes), trace);
  return result;
}

void ModelRun::analyse(Executor& executor, RunResult& result) {
  const std::vector<bool> planned = covered_tasks(suite_, Counting::planned);
  SuiteBuilder builder(model_->tasks, suite_);
  Analyser analyser(*model_, model_->directives.attempts);
  analyser.read(suite_, builder, ledger_);
  if (analyser.lessons().covered != planned) {
    executor.progress().begin("Covering what was missed", 0);
    const std::size_t tests = cover_the_rest(executor, *model_, planned, builder, analyser,
                                             result.code[Executor::beyond_the_matrix]);
    if (tests > 0) {
      result.trace.notes.push_back(std::format(
          "The analyser added {}, for what the suite's own did not really cover.", counted(tests, "test")));
    }
  }
  std::vector<Cause> causes = group_failures(suite_, ledger_);
  causes.resize(std::min(causes.size(), most_causes_examined));
  if (!causes.empty()) {
    executor.progress().begin("Shortening failures", 0);
    const Routes safe(model_->tasks, model_->directives.length, analyser.lessons().closed);
    const Routes allowed(model_->tasks, model_->directives.length);
    Shortener shortener(executor, suite_, builder, ledger_, safe, allowed);
    for (const Cause& cause : causes) shortener.shorten(cause.finding.step);
  }
  analyser.note_misses(planned, suite_);
}

// A model says what is right, so a failure counts even if it does not happen again. Only one that may be a
// snapshot's doing has to be seen from a fresh start.
void ModelRun::confirm(Executor& executor, const RunSettings& settings, std::vector<Cause>& causes) {
  if (causes.empty()) return;
  const std::size_t count = std::min(causes.size(), most_causes_examined);
  executor.progress().begin("Confirming", count);
  executor.workers().reset({.cold = true, .pictures = true});
  executor.workers().run(1, [&](Subject& subject, std::size_t) {
    for (Cause& cause : std::span(causes).first(count)) {
      Finding& finding = cause.finding;
      const Sighting first = ledger_.find(finding.step)->sighting;
      const int tries = finding.kind == Finding::Kind::hang ? 1 : tries_to_confirm;
      bool always_reached = true;
      while (finding.cold_attempts < tries && finding.cold_showings == 0 &&
             !executor.progress().is_cancelled()) {
        const int failures = ledger_.failures_at(finding.step);
        const bool with_pictures =
            finding.cold_attempts++ == 0 && suite_.path_to(finding.step).size() <= most_steps_pictured;
        const Replay cold = replay(subject, suite_, finding.step,
                                   {settings.out, with_pictures ? "findings/" + finding.id : ""});
        if (with_pictures) finding.screenshots = cold.pictures;
        always_reached = always_reached && cold.seen.back().change;
        if (ledger_.failures_at(finding.step) > failures) ++finding.cold_showings;
      }
      const bool has_one_outcome = suite_[finding.step].prediction->allowed->size() == 1;
      if (first.from_snapshot && finding.cold_attempts == tries && finding.cold_showings == 0 &&
          always_reached && has_one_outcome && cause.steps.size() == 1)
        finding.standing = Finding::Standing::flaky;
      executor.progress().advance();
    }
  });
  // A replay may have failed earlier on its way.
  std::vector<Cause> now = group_failures(suite_, ledger_);
  for (Cause& cause : now) {
    const auto known =
        std::ranges::find(causes, cause.finding.step, [](const Cause& other) { return other.finding.step; });
    if (known != causes.end() && known->steps == cause.steps) cause.finding = known->finding;
  }
  causes = std::move(now);
}

}  // namespace dart::model

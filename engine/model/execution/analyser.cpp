#include "engine/model/execution/analyser.h"

#include <format>

#include "engine/support/text.h"

namespace dart::model {
namespace {

// Each costs a start, and one cause is one finding however often it shows.
constexpr int most_failures_of_a_stimulus = 20;

}  // namespace

Analyser::Analyser(const Model& model, std::uint32_t attempts)
    : model_(model),
      attempts_(attempts),
      lessons_{std::vector<bool>(model.tasks.size()), std::vector<bool>(model.graph.arcs.size())} {}

void Analyser::read(const Suite& suite, const SuiteBuilder& builder, const Ledger& ledger) {
  std::vector<ArcId> happened;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const Ledger::Entry* entry = ledger.find(step);
    if (entry == nullptr || entry->failures > 0) continue;
    for (const std::uint32_t outcome : entry->happened) {
      learn(builder.move_of(step), outcome);
      happened.push_back(builder.move_of(step).arc + outcome);
    }
  }
  // The order of a suite's steps is not that of time, so one that happened at all is still to be counted on.
  for (const ArcId arc : happened) {
    misses_.erase(arc);
    lessons_.closed[arc] = false;
    lessons_.reasons.erase(arc);
  }
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (ledger.failures_at(step) > 0) learn(builder.move_of(step), std::nullopt);
  }
}

void Analyser::close(ArcId arc, const std::string& reason) {
  lessons_.closed[arc] = true;
  lessons_.reasons.emplace(arc, reason);
}

void Analyser::learn_failure(ArcId arc) {
  const StateGraph& graph = model_.graph;
  const std::string& name = graph.stimulus_of(arc).event.widget();
  const std::uint32_t stimulus = graph.label_of(arc).stimulus;
  for (const ArcId outcome : graph.outcomes_of(arc)) close(outcome, name + " fails there");
  if (++failures_[stimulus] != most_failures_of_a_stimulus) return;
  const std::string reason =
      std::format("{} failed {} times, so it was not tried again", name, failures_[stimulus]);
  for (ArcId other = 0; other < graph.arcs.size(); ++other) {
    if (graph.label_of(other).stimulus == stimulus) close(other, reason);
  }
}

void Analyser::learn(Move move, std::optional<std::uint32_t> outcome) {
  if (!outcome) return learn_failure(move.arc);
  const ArcId taken = move.arc + *outcome;
  model_.tasks.for_each_task({move.from, taken}, [&](TaskId task) {
    tasks_covered_ += lessons_.covered[task] ? 0 : 1;
    lessons_.covered[task] = true;
  });
  misses_.erase(taken);
  for (const ArcId other : model_.graph.outcomes_of(move.arc)) {
    if (other == taken || ++misses_[other] != attempts_) continue;
    close(other, std::format("the outcome {} is allowed, but did not happen in {}",
                             model_.graph.outcome_name(other), counted(attempts_, "attempt")));
  }
}

void Analyser::note_misses(const std::vector<bool>& planned, Suite& suite) const {
  ModelOutline outline = *suite.model;
  const auto explain = lessons_.explainer(model_.tasks);
  const auto reason = [&](TaskId task) {
    return planned[task] && !lessons_.covered[task] ? explain(task) : "";
  };
  note_gaps(model_.tasks, reason, outline);
  suite.model = std::make_shared<const ModelOutline>(std::move(outline));
}

}  // namespace dart::model

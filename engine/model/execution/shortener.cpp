#include "engine/model/execution/shortener.h"

#include <algorithm>

#include "engine/model/execution/findings.h"

namespace dart::model {

Path Shortener::path_of(StepIndex step) const {
  Path path = builder_.way_to(step);
  path.push_back(builder_.move_of(step).arc);
  return path;
}

// The same stimuli and outcomes but for those few, if the model allows that.
std::optional<Path> Shortener::without(const Path& path, std::size_t first, std::size_t count) const {
  const StateGraph& graph = allowed_.tasks().graph();
  Path rest(path.begin(), path.begin() + first);
  for (const ArcId old : std::span(path).subspan(first + count)) {
    const Arcs arcs = graph.arcs_from(graph.arcs[rest.back()].to);
    const auto same = std::ranges::find_if(arcs, [&](ArcId arc) {
      return graph.label_of(arc).stimulus == graph.label_of(old).stimulus &&
             (!graph.label_of(arc).is_fork || graph.outcome_name(arc) == graph.outcome_name(old));
    });
    if (same == arcs.end() || !allowed_.fits(*same, rest.size())) return std::nullopt;
    rest.push_back(*same);
  }
  return rest;
}

bool Shortener::improves(Path path) {
  const std::size_t steps = path.size();
  std::ranges::copy(allowed_.way_to_end(allowed_.tasks().node_after(path.back())), std::back_inserter(path));
  const StepIndex trial = builder_.add_test(path);
  Selection selection;
  select_with_ancestors(suite_, trial, selection);
  Observations seen;
  executor_.observe(suite_, selection, seen);
  for (const std::vector<StepIndex> taken = suite_.path_to(trial);
       const StepIndex step : std::span(taken).first(steps)) {
    if (ledger_.failures_at(step) == 0) continue;
    const std::vector<std::string> keys = keys_at(suite_, ledger_, step);
    if (std::ranges::find_first_of(keys, keys_) == keys.end()) continue;
    best_ = step;
    return true;
  }
  return false;
}

// To the failing step, and then to ever more of the steps before it.
void Shortener::try_shortest_ways() {
  const std::vector<StepIndex> steps = suite_.path_to(best_);
  const Path whole = path_of(best_);
  for (std::size_t kept = 1; kept < whole.size(); kept += (kept + 1) / 2) {
    const Node node = builder_.move_of(steps[steps.size() - kept]).from;
    if (safe_.depth(node) + kept >= whole.size()) continue;
    Path path = safe_.way_to(node);
    path.insert(path.end(), whole.end() - kept, whole.end());
    if (improves(std::move(path))) return;
  }
}

void Shortener::shorten(StepIndex failed) {
  constexpr std::size_t largest_block = 2;
  constexpr int most_trials = 24;
  best_ = failed;
  const Symptom symptom = *ledger_.find(failed)->sighting.symptom;
  keys_ = keys_at(suite_, ledger_, failed);
  try_shortest_ways();
  // Each trial that shows a hang costs a whole timeout.
  if (symptom.fault && symptom.fault->kind == Fault::Kind::hang) return;
  int trials = 0;
  for (std::size_t count = 1; count <= largest_block; ++count) {
    for (std::size_t first = 1; first + count < suite_.path_to(best_).size() && trials < most_trials;) {
      const auto shorter = without(path_of(best_), first, count);
      trials += shorter ? 1 : 0;
      if (!shorter || !improves(*shorter)) ++first;
    }
  }
}

}  // namespace dart::model

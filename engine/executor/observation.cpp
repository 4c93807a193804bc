#include "engine/executor/observation.h"
#include <map>
#include <set>

namespace dart {

Observation observation_of(const State& before, const Outcome& outcome) {
  Observation seen{.from_snapshot = outcome.from_snapshot};
  if (outcome.fault) seen.fault = std::make_shared<Fault>(*outcome.fault);
  if (outcome.has_fatal_fault()) return seen;
  if (!outcome.obstacle.empty()) {
    seen.obstacle = std::make_shared<std::string>(outcome.obstacle);
  } else {
    seen.change = intern(change_between(before, outcome.state, outcome.effects));
  }
  return seen;
}

State state_after(const Suite& suite, const Observations& seen, StepIndex step) {
  State state;
  for (const StepIndex earlier : suite.path_to(step)) state = apply(state, *seen[earlier].change);
  return state;
}

State collect_widgets(const Observations& seen) {
  std::set<const Change*> done{nullptr};
  std::map<std::string_view, WidgetPtr> by_path;
  for (const Observation& observation : seen) {
    if (!done.insert(observation.change.get()).second) continue;
    for (const auto& widget : observation.change->shown) by_path.try_emplace(widget->path, widget);
  }
  std::vector<WidgetPtr> widgets;
  for (const auto& [path, widget] : by_path) widgets.push_back(widget);
  return State(std::move(widgets));
}

void forget(const Suite& suite, StepIndex step, Observations& seen) {
  if (step >= seen.size()) return;
  seen[step] = {};
  for (const StepIndex child : suite[step].children) forget(suite, child, seen);
}

Observations carry_over(const Suite& from, const Observations& seen, const Suite& to) {
  Observations carried(to.size());
  for (StepIndex step = 1; step < to.size(); ++step) {
    if (const auto old = from.find(to[step].id); old && *old < seen.size()) carried[step] = seen[*old];
  }
  return carried;
}

}  // namespace dart

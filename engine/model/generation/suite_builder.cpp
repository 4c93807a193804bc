#include "engine/model/generation/suite_builder.h"

#include <algorithm>
#include <utility>

#include "engine/support/error.h"

namespace dart::model {

SuiteBuilder::SuiteBuilder(const Tasks& tasks, Suite& suite)
    : tasks_(tasks), graph_(tasks.graph()), suite_(suite) {
  for (StepIndex step = 1; step < suite.size(); ++step)
    moves_.push_back(move_for(suite[step].parent, suite[step].event));
}

ArcId SuiteBuilder::arc_before(StepIndex parent, Event event) const {
  return moves_[parent].arc + outcome_before(event, *suite_[parent].prediction->allowed);
}

Move SuiteBuilder::move_for(StepIndex parent, Event event) const {
  const Node node = parent == Suite::root ? StateGraph::root : tasks_.node_after(arc_before(parent, event));
  const Event stimulus = stimulus_of(event);
  for (const ArcId arc : tasks_.arcs_from(node)) {
    if (graph_.stimulus_of(arc).event == stimulus) return {node, arc};
  }
  throw Error("the model does not allow `{}` where a test has it: generate the suite again", event.id());
}

StepIndex SuiteBuilder::add(StepIndex parent, ArcId before, ArcId arc) {
  const Event stimulus = graph_.stimulus_of(arc).event;
  const bool is_first = parent == Suite::root;
  const bool follows_fork = !is_first && graph_.label_of(before).is_fork;
  return add(parent, follows_fork ? following(stimulus, graph_.outcome_name(before)) : stimulus,
             {is_first ? StateGraph::root : tasks_.node_after(before), graph_.outcomes_of(arc).front()});
}

StepIndex SuiteBuilder::add(StepIndex parent, Event event) {
  return add(parent, event, move_for(parent, event));
}

StepIndex SuiteBuilder::add(StepIndex parent, Event event, Move move) {
  const StepIndex step = suite_.add(parent, event);
  if (step < moves_.size()) return step;
  moves_.push_back(move);
  const Arcs outcomes = graph_.outcomes_of(move.arc);
  Prediction prediction{expectation_for(outcomes)};
  for (const ArcId arc : outcomes)
    tasks_.for_each_task({move.from, arc},
                         [&](TaskId task) { prediction.claims.push_back({arc - move.arc, task}); });
  suite_[step].prediction = std::make_shared<const Prediction>(std::move(prediction));
  return step;
}

StepIndex SuiteBuilder::add_test(const Path& path) {
  StepIndex step = Suite::root;
  for (ArcId before = 0; const ArcId arc : path) step = add(step, std::exchange(before, arc), arc);
  suite_.mark_test(step, Purpose::model, static_cast<int>(path.size()) - 1);
  return step;
}

Path SuiteBuilder::way_to(StepIndex step) const {
  Path path;
  for (; suite_[step].parent != Suite::root; step = suite_[step].parent)
    path.push_back(arc_before(suite_[step].parent, suite_[step].event));
  std::ranges::reverse(path);
  return path;
}

std::shared_ptr<const AllowedOutcomes> SuiteBuilder::expectation_for(Arcs outcomes) {
  const StateId from = graph_.arcs[outcomes.front()].from;
  const auto for_each_change = [&](ArcId arc, const auto& visit) {
    const Cells after = graph_.cells_of(graph_.arcs[arc].to);
    for (std::uint32_t index = 0; index < after.size(); ++index) {
      const bool is_undefined = after[index] == 0 && graph_.machine.variables[index].domain.is_open();
      if (from == StateGraph::root ? !is_undefined : after[index] != graph_.cells_of(from)[index])
        visit(index, after[index]);
    }
  };
  std::vector<std::uint32_t> key;
  for (const ArcId arc : outcomes) {
    key.insert(key.end(), {UINT32_MAX, graph_.arcs[arc].label});
    for_each_change(arc, [&](std::uint32_t variable, Cell cell) { key.insert(key.end(), {variable, cell}); });
  }
  auto& shared = expectations_[key];
  if (shared) return shared;
  AllowedOutcomes expectation;
  for (const ArcId arc : outcomes) {
    AllowedOutcome& outcome = expectation.emplace_back(AllowedOutcome{std::string(graph_.outcome_name(arc))});
    for_each_change(arc, [&](std::uint32_t index, Cell cell) {
      const Variable& variable = graph_.machine.variables[index];
      outcome.changes[variable.name] = variable.domain.at(cell).to_text();
    });
    for (const std::uint32_t reply : graph_.label_of(arc).replies) {
      const Values& outputs = graph_.machine.replies[reply].outputs;
      if (std::ranges::count(outcome.outputs, outputs) == 0) outcome.outputs.push_back(outputs);
    }
    if (std::ranges::count(outcome.outputs, Values()) > 0) outcome.outputs.clear();
  }
  return shared = std::make_shared<const AllowedOutcomes>(std::move(expectation));
}

}  // namespace dart::model

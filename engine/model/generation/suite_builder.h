#pragma once

#include <map>
#include <vector>

#include "engine/model/generation/routes.h"

namespace dart::model {

// Ties the steps of a suite to the arcs of the graph, and adds steps with their predictions.
class SuiteBuilder {
 public:
  // Throws if the suite has a step that the model does not allow.
  SuiteBuilder(const Tasks& tasks, Suite& suite);

  // Each returns the step that is already there, if one is. `before` is the arc that the parent took.
  StepIndex add(StepIndex parent, ArcId before, ArcId arc);
  StepIndex add(StepIndex parent, Event event);
  StepIndex add_test(const Path& path);

  // Its arc is the step's first outcome, and the others come after that.
  [[nodiscard]] Move move_of(StepIndex step) const { return moves_[step]; }
  [[nodiscard]] Event event_of(StepIndex step) const { return suite_[step].event; }
  // The arcs of the steps before it.
  [[nodiscard]] Path way_to(StepIndex step) const;

 private:
  [[nodiscard]] ArcId arc_before(StepIndex parent, Event event) const;
  [[nodiscard]] Move move_for(StepIndex parent, Event event) const;
  StepIndex add(StepIndex parent, Event event, Move move);
  std::shared_ptr<const AllowedOutcomes> expectation_for(Arcs outcomes);

  const Tasks& tasks_;
  const StateGraph& graph_;
  Suite& suite_;
  std::vector<Move> moves_{1};
  std::map<std::vector<std::uint32_t>, std::shared_ptr<const AllowedOutcomes>> expectations_;
};

}  // namespace dart::model

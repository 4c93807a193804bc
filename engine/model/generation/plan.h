#pragma once

#include <vector>

#include "engine/model/generation/routes.h"

namespace dart::model {

// The tests of a suite, while they are being made.
struct Plan {
  explicit Plan(const Routes& routes) : routes(&routes), covered(routes.tasks().size()) {}

  // Throws if the suite gets too large.
  void take(ArcId arc);
  void follow(const Leg& leg);
  // Takes the test to an end state. The next arc must be a start.
  void end_test();

  [[nodiscard]] std::uint32_t steps_in_test() const {
    return here == StateGraph::root ? 0 : tests.back().size();
  }
  [[nodiscard]] bool would_gain(Move move, const std::vector<bool>& wanted) const;

  const Routes* routes;
  std::vector<Path> tests;
  Node here = StateGraph::root;
  std::uint64_t steps = 0;
  std::vector<bool> covered;
  std::vector<TaskId> gains;  // the covered tasks, in order
};

// How far a plan has come towards a goal.
class Aim {
 public:
  // A task that is to be reached again is no longer covered in the plan.
  Aim(const Goal& goal, const std::vector<bool>& coverable, Plan& plan);

  // Each call must be given the same plan.
  bool is_met(const Plan& plan);
  // The tasks that would help, as of the last `is_met`.
  [[nodiscard]] const std::vector<bool>& wanted() const { return wanted_; }

 private:
  struct Leaf {
    const Goal* goal;
    std::vector<bool> has;
    std::size_t missing = 0;
  };

  void add_leaves(const Goal& goal, const std::vector<bool>& coverable, Plan& plan);
  [[nodiscard]] bool holds(const Goal& goal, const Plan& plan) const;
  void want_for(const Goal& goal, const Plan& plan);

  const Goal& goal_;
  std::vector<Leaf> leaves_;
  std::vector<bool> wanted_;
  std::size_t gains_seen_;
};

}  // namespace dart::model

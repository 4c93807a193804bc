#include "engine/model/generation/tours.h"

#include "engine/model/generation/postman.h"

namespace dart::model {

void add_tours(Plan& plan, Aim& aim) {
  Scout scout(*plan.routes);
  const Scout::Wanted gains = [&](Move move) { return plan.would_gain(move, aim.wanted()); };
  while (!aim.is_met(plan)) {
    const auto leg = scout.to_nearest(plan.here, plan.steps_in_test(), gains);
    if (!leg) break;
    plan.follow(*leg);
  }
}

void shorten(Plan& plan, const std::vector<bool>& wanted, const std::vector<bool>& covered_before) {
  Plan other(*plan.routes);
  other.covered = covered_before;
  const Plan empty = other;
  // The first move of all ties the circuit to the start.
  std::vector<Move> needed;
  for (const Path& test : plan.tests) {
    other.here = StateGraph::root;
    for (const ArcId arc : test) {
      if (needed.empty() || other.would_gain({other.here, arc}, wanted)) needed.push_back({other.here, arc});
      other.take(arc);
    }
  }
  const std::vector<Move> order = in_postmans_order(*plan.routes, needed);
  if (order.empty()) return;
  other = empty;
  Scout scout(*plan.routes);
  for (const Move move : order) {
    if (other.would_gain(move, wanted)) other.follow(scout.to_move(other.here, other.steps_in_test(), move));
    if (other.steps >= plan.steps) return;
  }
  other.end_test();
  if (other.steps < plan.steps) plan = std::move(other);
}

}  // namespace dart::model

#include "engine/model/generation/walks.h"

#include <algorithm>
#include <cmath>

namespace dart::model {
namespace {

// The standard fixes the engine's numbers, but not those of its distributions.
double fraction(std::mt19937_64& dice) { return std::ldexp(static_cast<double>(dice() >> 11), -53); }

ArcId choose_by_weight(const StateGraph& graph, const Path& arcs, std::mt19937_64& dice) {
  double given = 0;
  double without = 0;
  for (const ArcId arc : arcs) {
    given += graph.stimulus_of(arc).weight;
    without += graph.stimulus_of(arc).weight == 0 ? 1 : 0;
  }
  const double share = without == 0 ? 0 : std::max(0.0, 1 - given) / without;
  double left = fraction(dice) * (given + share * without);
  for (const ArcId arc : arcs) {
    left -= graph.stimulus_of(arc).weight == 0 ? share : graph.stimulus_of(arc).weight;
    if (left < 0) return arc;
  }
  return arcs.back();
}

}  // namespace

void add_walks(Plan& plan, Aim& aim, std::mt19937_64& dice, bool weighted, std::uint64_t limit) {
  const Tasks& tasks = plan.routes->tasks();
  Path choices;
  while (!aim.is_met(plan) && plan.steps < limit) {
    choices.clear();
    std::ranges::copy_if(tasks.arcs_from(plan.here), std::back_inserter(choices),
                         [&](ArcId arc) { return plan.routes->fits(arc, plan.steps_in_test()); });
    if (!choices.empty()) {
      plan.take(weighted ? choose_by_weight(tasks.graph(), choices, dice) : choices[dice() % choices.size()]);
    } else if (plan.here == StateGraph::root) {
      return;
    } else {
      plan.end_test();
    }
  }
}

}  // namespace dart::model

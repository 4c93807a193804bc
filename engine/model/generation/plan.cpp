#include "engine/model/generation/plan.h"

#include <algorithm>
#include <cmath>

#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart::model {

void Plan::take(ArcId arc) {
  if (++steps > most_steps) {
    throw Error(
        "the suite is over the limit of {} steps. Cover a projection on fewer variables, or walk less far",
        with_commas(most_steps));
  }
  if (here == StateGraph::root) tests.emplace_back();
  tests.back().push_back(arc);
  routes->tasks().for_each_task({here, arc}, [&](TaskId task) {
    if (!covered[task]) gains.push_back(task);
    covered[task] = true;
  });
  here = routes->tasks().node_after(arc);
}

void Plan::follow(const Leg& leg) {
  if (leg.restarts) end_test();
  for (const ArcId arc : leg.path) take(arc);
}

void Plan::end_test() {
  for (const ArcId arc : routes->way_to_end(here)) take(arc);
  here = StateGraph::root;
}

bool Plan::would_gain(Move move, const std::vector<bool>& wanted) const {
  bool gains_one = false;
  routes->tasks().for_each_task(
      move, [&](TaskId task) { gains_one = gains_one || (wanted[task] && !covered[task]); });
  return gains_one;
}

Aim::Aim(const Goal& goal, const std::vector<bool>& coverable, Plan& plan)
    : goal_(goal), wanted_(coverable.size()), gains_seen_(plan.gains.size()) {
  add_leaves(goal, coverable, plan);
  want_for(goal, plan);
}

void Aim::add_leaves(const Goal& goal, const std::vector<bool>& coverable, Plan& plan) {
  for (const Goal& part : goal.parts) add_leaves(part, coverable, plan);
  if (goal.kind != Goal::Kind::share && goal.kind != Goal::Kind::reach) return;
  Leaf& leaf = leaves_.emplace_back(Leaf{&goal, std::vector<bool>(coverable.size())});
  std::size_t done = 0;
  std::size_t possible = 0;
  for (const TaskId task : goal.tasks) {
    if (goal.kind == Goal::Kind::reach) plan.covered[task] = false;
    leaf.has[task] = coverable[task] && !plan.covered[task];
    done += plan.covered[task] ? 1 : 0;
    possible += leaf.has[task] ? 1 : 0;
  }
  // 0.07 * 100 is a little over 7.
  const auto share =
      static_cast<std::size_t>(std::ceil(goal.amount * static_cast<double>(goal.tasks.size()) - 1e-6));
  const std::size_t needed = goal.kind == Goal::Kind::reach ? 1 : share;
  leaf.missing = std::min(needed - std::min(needed, done), possible);
}

bool Aim::holds(const Goal& goal, const Plan& plan) const {
  const auto part_holds = [&](const Goal& part) { return holds(part, plan); };
  if (goal.kind == Goal::Kind::all) return std::ranges::all_of(goal.parts, part_holds);
  if (goal.kind == Goal::Kind::any) return std::ranges::any_of(goal.parts, part_holds);
  if (goal.kind == Goal::Kind::steps) return static_cast<double>(plan.steps) >= goal.amount;
  return std::ranges::find(leaves_, &goal, &Leaf::goal)->missing == 0;
}

void Aim::want_for(const Goal& goal, const Plan& plan) {
  if (holds(goal, plan)) return;
  for (const Goal& part : goal.parts) want_for(part, plan);
  for (const TaskId task : goal.tasks) wanted_[task] = true;
}

bool Aim::is_met(const Plan& plan) {
  bool one_more_holds = false;
  for (; gains_seen_ < plan.gains.size(); ++gains_seen_) {
    for (Leaf& leaf : leaves_) {
      if (leaf.missing == 0 || !leaf.has[plan.gains[gains_seen_]]) continue;
      if (--leaf.missing == 0) one_more_holds = true;
    }
  }
  if (one_more_holds) {
    wanted_.assign(wanted_.size(), false);
    want_for(goal_, plan);
  }
  return holds(goal_, plan);
}

}  // namespace dart::model

#include "engine/model/generation/routes.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace dart::model {

Routes::Routes(const Tasks& tasks, std::uint32_t length, const std::vector<bool>& closed)
    : tasks_(tasks), length_(length), open_(tasks.graph().arcs.size()) {
  const StateGraph& graph = tasks.graph();
  const auto is_forbidden = [&](ArcId arc) { return graph.states[graph.arcs[arc].to].is_forbidden; };
  for (ArcId arc = 0; arc < graph.arcs.size(); ++arc)
    open_[arc] =
        (closed.empty() || !closed[arc]) && std::ranges::none_of(graph.outcomes_of(arc), is_forbidden);
  measure_from_start();
  measure_to_end();
}

void Routes::measure_from_start() {
  depths_.assign(tasks_.node_count(), never);
  arrivals_.resize(tasks_.node_count());
  depths_[StateGraph::root] = 0;
  reachable_ = {StateGraph::root};
  for (std::size_t index = 0; index < reachable_.size(); ++index) {
    const Node node = reachable_[index];
    for (const ArcId arc : tasks_.arcs_from(node)) {
      const Node next = tasks_.node_after(arc);
      if (!open_[arc] || depths_[next] != never) continue;
      depths_[next] = depths_[node] + 1;
      arrivals_[next] = {node, arc};
      reachable_.push_back(next);
    }
  }
}

void Routes::measure_to_end() {
  const StateGraph& graph = tasks_.graph();
  to_end_.assign(graph.states.size(), 0);
  if (std::ranges::all_of(graph.states, &StateGraph::Node::is_end)) return;
  // The states before each state, all in one list.
  std::vector<std::uint32_t> firsts(graph.states.size() + 1);
  for (ArcId arc = 0; arc < graph.arcs.size(); ++arc) firsts[graph.arcs[arc].to] += open_[arc] ? 1 : 0;
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
  std::vector<StateId> sources(firsts.back());
  for (ArcId arc = 0; arc < graph.arcs.size(); ++arc) {
    if (open_[arc]) sources[--firsts[graph.arcs[arc].to]] = graph.arcs[arc].from;
  }
  std::vector<StateId> waiting;
  for (StateId state = 1; state < graph.states.size(); ++state) {
    to_end_[state] = graph.states[state].is_end ? 0 : never;
    if (graph.states[state].is_end) waiting.push_back(state);
  }
  for (std::size_t index = 0; index < waiting.size(); ++index) {
    const StateId state = waiting[index];
    for (const StateId source :
         std::span(sources).subspan(firsts[state], firsts[state + 1] - firsts[state])) {
      if (to_end_[source] != never) continue;
      to_end_[source] = to_end_[state] + 1;
      waiting.push_back(source);
    }
  }
}

Path Routes::way_to(Node node) const {
  Path path;
  for (; node != StateGraph::root; node = arrivals_[node].from) path.push_back(arrivals_[node].arc);
  std::ranges::reverse(path);
  return path;
}

Path Routes::way_to_end(Node node) const {
  Path path;
  while (to_end(node) != 0 && to_end(node) != never) {
    path.push_back(*std::ranges::find_if(tasks_.arcs_from(node), [&](ArcId arc) {
      return open_[arc] && to_end(tasks_.node_after(arc)) < to_end(node);
    }));
    node = tasks_.node_after(path.back());
  }
  return path;
}

std::optional<Leg> Scout::to_nearest(Node here, std::uint32_t steps, const Wanted& wanted) {
  // In a large graph a search that finds nothing would cost more than the steps that it could save.
  constexpr std::size_t most_nodes = 4096;
  for (; passed_ < routes_.reachable().size(); ++passed_) {
    const Node node = routes_.reachable()[passed_];
    for (const ArcId arc : routes_.tasks().arcs_from(node)) {
      if (routes_.fits(arc, routes_.depth(node)) && wanted({node, arc}))
        return cheaper_leg(here, steps, wanted, {node, arc}, most_nodes);
    }
  }
  return std::nullopt;
}

Leg Scout::to_move(Node here, std::uint32_t steps, Move move) {
  return cheaper_leg(here, steps, [move](Move other) { return other == move; }, move, visits_.size());
}

Leg Scout::cheaper_leg(Node here, std::uint32_t steps, const Wanted& wanted, Move from_start,
                       std::size_t most_nodes) {
  struct Visit {
    Node node;
    std::uint32_t distance;
    std::uint32_t before;
    ArcId arc;
  };
  const Tasks& tasks = routes_.tasks();
  const std::uint32_t cost_of_restart = routes_.to_end(here) + routes_.depth(from_start.from);
  std::vector<Visit> queue{{here, 0}};
  visits_[here] = ++searches_;
  for (std::uint32_t index = 0; index < std::min(queue.size(), most_nodes); ++index) {
    const Visit visit = queue[index];
    if (visit.distance > cost_of_restart) break;
    for (const ArcId arc : tasks.arcs_from(visit.node)) {
      if (!routes_.fits(arc, steps + visit.distance)) continue;
      if (wanted({visit.node, arc})) {
        Leg leg{.path = {arc}};
        for (; index != 0; index = queue[index].before) leg.path.push_back(queue[index].arc);
        std::ranges::reverse(leg.path);
        return leg;
      }
      const Node next = tasks.node_after(arc);
      if (std::exchange(visits_[next], searches_) != searches_)
        queue.push_back({next, visit.distance + 1, index, arc});
    }
  }
  Leg leg{here != StateGraph::root, routes_.way_to(from_start.from)};
  leg.path.push_back(from_start.arc);
  return leg;
}

}  // namespace dart::model

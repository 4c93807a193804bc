#include "engine/model/generation/postman.h"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/successive_shortest_path_nonnegative_weights.hpp>

namespace dart::model {
namespace {

// Each shortest path that the flow needs looks at every arc. This many looks take a few seconds.
constexpr std::uint64_t most_looks = 30'000'000;
constexpr long unlimited = 1L << 40;

using Traits = boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>;

struct Pipe {
  long capacity = 0;
  // Boost adds up the greatest cost for each node that it cannot reach, which overflows an integer.
  double cost = 0;
  long residual = 0;
  Traits::edge_descriptor reverse;
};

using Network = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Pipe>;

// A way out of a node that the circuit has to take.
struct Exit {
  Node to;
  const Move* move;  // null if it only leads to others
};

void add_pipe(Network& network, Node from, Node to, long capacity, double cost) {
  const auto forward = add_edge(from, to, Pipe{capacity, cost}, network).first;
  network[forward].reverse = add_edge(to, from, Pipe{0, -cost, 0, forward}, network).first;
}

// Calls `visit(from, to, cost)` for each step that a test may take, and each way to end one.
template <typename Visit>
void for_each_way(const Routes& routes, Visit visit) {
  for (const Node node : routes.reachable()) {
    for (const ArcId arc : routes.tasks().arcs_from(node)) {
      const Node next = routes.tasks().node_after(arc);
      if (next != node && routes.fits(arc, routes.depth(node))) visit(node, next, 1);
    }
    if (node != StateGraph::root && routes.to_end(node) != Routes::never)
      visit(node, StateGraph::root, routes.to_end(node));
  }
}

// Adds the cheapest exits that leave each node with as many as it has entrances.
void balance(const Routes& routes, const std::vector<long>& surplus, std::vector<std::vector<Exit>>& exits) {
  const Node source = surplus.size();
  const Node sink = source + 1;
  Network network(sink + 1);
  for_each_way(routes,
               [&](Node from, Node to, double cost) { add_pipe(network, from, to, unlimited, cost); });
  for (Node node = 0; node < source; ++node) {
    if (surplus[node] > 0) add_pipe(network, source, node, surplus[node], 0);
    if (surplus[node] < 0) add_pipe(network, node, sink, -surplus[node], 0);
  }
  boost::successive_shortest_path_nonnegative_weights(
      network, source, sink,
      boost::capacity_map(get(&Pipe::capacity, network))
          .residual_capacity_map(get(&Pipe::residual, network))
          .weight_map(get(&Pipe::cost, network))
          .reverse_edge_map(get(&Pipe::reverse, network)));
  for (Node node = 0; node < source; ++node) {
    for (const auto pipe : boost::make_iterator_range(out_edges(node, network))) {
      if (network[pipe].capacity != unlimited) continue;
      exits[node].insert(exits[node].end(), unlimited - network[pipe].residual,
                         {static_cast<Node>(target(pipe, network)), nullptr});
    }
  }
}

// Hierholzer's algorithm. It uses up the exits.
void add_circuit(Node start, std::vector<std::vector<Exit>>& exits, std::vector<Move>& order) {
  const std::size_t first = order.size();
  for (std::vector<Exit> trail{{start, nullptr}}; !trail.empty();) {
    std::vector<Exit>& left = exits[trail.back().to];
    if (left.empty()) {
      if (trail.back().move != nullptr) order.push_back(*trail.back().move);
      trail.pop_back();
    } else {
      trail.push_back(left.back());
      left.pop_back();
    }
  }
  std::reverse(order.begin() + first, order.end());
}

}  // namespace

std::vector<Move> in_postmans_order(const Routes& routes, const std::vector<Move>& moves) {
  const Tasks& tasks = routes.tasks();
  std::vector<long> surplus(tasks.node_count());
  for (const Move move : moves) {
    --surplus[move.from];
    ++surplus[tasks.node_after(move.arc)];
  }
  std::uint64_t ways = 0;
  for_each_way(routes, [&](Node, Node, long) { ++ways; });
  const std::uint64_t paths = std::ranges::count_if(surplus, [](long count) { return count != 0; });
  // The network itself is as dear as some thirty paths.
  if ((paths + 30) * ways > most_looks) return {};

  std::vector<std::vector<Exit>> exits(tasks.node_count());
  balance(routes, surplus, exits);
  for (const Move& move : moves) exits[move.from].push_back({tasks.node_after(move.arc), &move});
  std::vector<Move> order;
  for (const Node node : routes.reachable()) add_circuit(node, exits, order);
  return order;
}

}  // namespace dart::model

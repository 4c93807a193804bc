#include "engine/generator/flow_graph.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <unordered_map>

namespace dart {
namespace {

std::uint64_t saturated_sum(std::uint64_t left, std::uint64_t right) {
  return left + right < left ? std::numeric_limits<std::uint64_t>::max() : left + right;
}

}  // namespace

FlowGraph::FlowGraph(const GuiModel& gui, const std::string& component, bool count_menus) {
  std::unordered_map<Event, Vertex> vertices;
  for (const auto& [event, known] : gui.events) {
    if (known.component != component || (known.kind == EventClass::menu_open && !count_menus)) continue;
    vertices.emplace(event, events.size());
    events.push_back(event);
    facts.push_back(&known);
  }
  follows.resize(events.size());
  for (Vertex vertex = 0; vertex < events.size(); ++vertex) {
    for (const Event next : facts[vertex]->follows) {
      const auto found = vertices.find(next);
      if (found != vertices.end() && !(count_menus && facts[found->second]->menu))
        follows[vertex].push_back(found->second);
    }
  }
  for (Vertex item = 0; count_menus && item < events.size(); ++item) {
    if (const auto menu = vertices.find(facts[item]->menu); menu != vertices.end())
      follows[menu->second].push_back(item);
  }
}

std::vector<std::vector<std::uint64_t>> FlowGraph::sequences_from(int longest) const {
  std::vector counts(longest + 1, std::vector<std::uint64_t>(events.size(), 1));
  for (int length = 2; length <= longest; ++length) {
    for (Vertex vertex = 0; vertex < events.size(); ++vertex) {
      std::uint64_t total = 0;
      for (const Vertex next : follows[vertex]) total = saturated_sum(total, counts[length - 1][next]);
      counts[length][vertex] = total;
    }
  }
  return counts;
}

std::vector<std::uint64_t> FlowGraph::sequence_counts(int longest) const {
  std::vector<std::uint64_t> totals;
  for (const auto& counts : sequences_from(longest)) {
    totals.push_back(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}, saturated_sum));
  }
  return totals;
}

bool FlowGraph::has_edge(Event from, Event to) const {
  const auto first = std::ranges::lower_bound(events, from);
  const auto second = std::ranges::lower_bound(events, to);
  return first != events.end() && *first == from && second != events.end() && *second == to &&
         std::ranges::binary_search(follows[first - events.begin()],
                                    static_cast<Vertex>(second - events.begin()));
}

}  // namespace dart

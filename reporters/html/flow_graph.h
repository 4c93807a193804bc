#pragma once

#include <optional>
#include <vector>

#include "reporters/html/site.h"

namespace dart {

// The event-flow graph of a component, each edge with the worst outcome of the steps that took it.
struct FlowGraph {
  std::vector<Event> events;
  std::vector<std::optional<TestOutcome>>
      edges;  // a square, by rows; empty where one event cannot follow the other

  [[nodiscard]] std::optional<TestOutcome> edge(std::size_t from, std::size_t to) const {
    return edges[from * events.size() + to];
  }
};

// One for each component of the site, cut down to its first `most_events`.
std::vector<FlowGraph> flow_graphs(const Site& site, std::size_t most_events);

}  // namespace dart

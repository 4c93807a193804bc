#include "reporters/html/flow_graph.h"

#include <algorithm>
#include <unordered_map>

#include "reporters/common/lists.h"

namespace dart {

std::vector<FlowGraph> flow_graphs(const Site& site, std::size_t most_events) {
  struct Vertex {
    FlowGraph* graph;
    std::size_t index;
  };
  std::vector<FlowGraph> graphs(site.components.size());
  std::unordered_map<Event, Vertex> vertices;
  for (const ComponentView& component : site.components) {
    FlowGraph& graph = graphs[component.number - 1];
    for (const Event event : first_of(component.events, most_events)) {
      vertices[event] = {&graph, graph.events.size()};
      graph.events.push_back(event);
    }
    graph.edges.resize(graph.events.size() * graph.events.size());
  }
  const auto edge_between = [&](Event first, Event second) -> std::optional<TestOutcome>* {
    const auto from = vertices.find(first);
    const auto to = vertices.find(second);
    if (from == vertices.end() || to == vertices.end() || from->second.graph != to->second.graph)
      return nullptr;
    FlowGraph& graph = *from->second.graph;
    return &graph.edges[from->second.index * graph.events.size() + to->second.index];
  };

  const Trace& trace = site.trace;
  for (const auto& [event, known] : trace.gui.events) {
    for (const Event next : known.follows) {
      if (auto* edge = edge_between(event, next)) *edge = TestOutcome::unrun;
    }
  }
  for (StepIndex step = 1; step < trace.suite.size(); ++step) {
    if (!was_reached(trace, step)) continue;
    // An item follows its menus, and through them the event before those.
    for (StepIndex before = trace.suite[step].parent; before != Suite::root;
         before = trace.suite[before].parent) {
      auto* edge = edge_between(trace.suite[before].event, trace.suite[step].event);
      if (edge != nullptr && *edge) *edge = std::max(**edge, outcome_of(site.report, step));
      if (!trace.gui.opens_menu(trace.suite[before].event)) break;
    }
  }
  return graphs;
}

}  // namespace dart

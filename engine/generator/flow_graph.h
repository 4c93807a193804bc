#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/gui/gui_model.h"

namespace dart {

// One component's event-flow graph, as sequences are counted and drawn from it.
struct FlowGraph {
  using Vertex = std::uint32_t;

  // Unless menus count, opening one is no event, and an item follows whatever its menu does.
  FlowGraph(const GuiModel& gui, const std::string& component, bool count_menus);

  // For each length up to `longest`, and each vertex, the legal sequences that begin there. Counts saturate.
  [[nodiscard]] std::vector<std::vector<std::uint64_t>> sequences_from(int longest) const;
  // Their totals, indexed by length.
  [[nodiscard]] std::vector<std::uint64_t> sequence_counts(int longest) const;

  [[nodiscard]] bool has_edge(Event from, Event to) const;

  std::vector<Event> events;  // sorted
  std::vector<const GuiEvent*> facts;
  std::vector<std::vector<Vertex>> follows;  // each sorted
};

}  // namespace dart

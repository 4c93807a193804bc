#pragma once

#include <ranges>
#include <string>
#include <vector>

#include "engine/model/machine/machine.h"

namespace dart::model {

using StateId = std::uint32_t;
using ArcId = std::uint32_t;
using Arcs = std::ranges::iota_view<ArcId, ArcId>;

inline constexpr std::uint32_t most_states = 2'000'000;
inline constexpr std::uint32_t most_transitions = 20'000'000;

// The states that a machine can reach, and the transitions between them.
struct StateGraph {
  // The state before the start. Its arcs, which come first, are the starts.
  static constexpr StateId root = 0;

  // Outcomes that differ only in their outputs are one arc.
  struct Arc {
    StateId from = root;
    StateId to = root;
    std::uint32_t label = 0;
  };
  struct Label {
    std::uint32_t stimulus = 0;
    bool is_fork = false;  // the stimulus may lead to another state too
    std::vector<std::uint32_t> replies;

    auto operator<=>(const Label&) const = default;
  };
  struct Node {
    ArcId first = 0;
    ArcId end = 0;
    bool is_forbidden = false;
    bool is_end = true;
  };

  const Machine& machine;
  std::vector<Node> states;
  std::vector<Cell> cells;
  std::vector<Arc> arcs;
  std::vector<Label> labels;
  bool is_cut_short = false;  // an endless machine was explored only so far

  [[nodiscard]] Arcs arcs_from(StateId state) const { return Arcs(states[state].first, states[state].end); }
  [[nodiscard]] const Label& label_of(ArcId arc) const { return labels[arcs[arc].label]; }
  [[nodiscard]] const Stimulus& stimulus_of(ArcId arc) const {
    return machine.stimuli[label_of(arc).stimulus];
  }
  // The arcs of the same stimulus from the same state, this one included.
  [[nodiscard]] Arcs outcomes_of(ArcId arc) const;
  // Empty unless it is a fork.
  [[nodiscard]] std::string_view outcome_name(ArcId arc) const;

  [[nodiscard]] Cells cells_of(StateId state) const {
    return Cells(cells).subspan(std::size_t{state} * machine.variables.size(), machine.variables.size());
  }
  [[nodiscard]] Values values_of(StateId state) const;
};

// Throws if the model goes wrong, with the path that leads there, or if it is over a limit.
StateGraph explore(Machine& machine, const Directives& directives);

}  // namespace dart::model

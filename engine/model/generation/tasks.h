#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "engine/model/machine/state_graph.h"

namespace dart::model {

// Where a test has got to. That is a state, unless pairs are to be covered: then it is the last arc taken.
using Node = std::uint32_t;

struct Move {
  Node from = StateGraph::root;
  ArcId arc = 0;

  bool operator==(const Move&) const = default;
};

inline constexpr std::uint64_t most_steps = 3'000'000;

// What the directives ask for, numbered, and which moves cover it. The machine's marks come first.
class Tasks {
 public:
  struct Range {
    std::string name;
    TaskId first = 0;
    TaskId end = 0;
    bool is_asked = false;  // by a directive
  };

  // Throws if a directive names what the model does not have.
  Tasks(const StateGraph& graph, const std::vector<Directive>& directives);

  [[nodiscard]] const StateGraph& graph() const { return graph_; }
  [[nodiscard]] const std::vector<Range>& ranges() const { return ranges_; }
  [[nodiscard]] TaskId size() const { return ranges_.empty() ? 0 : ranges_.back().end; }
  [[nodiscard]] std::string name_of(TaskId task) const;

  [[nodiscard]] Node node_count() const { return has_pairs_ ? graph_.arcs.size() + 1 : graph_.states.size(); }
  [[nodiscard]] Node node_after(ArcId arc) const { return has_pairs_ ? arc + 1 : graph_.arcs[arc].to; }
  [[nodiscard]] StateId state_at(Node node) const {
    return has_pairs_ && node != StateGraph::root ? graph_.arcs[node - 1].to : node;
  }
  [[nodiscard]] Arcs arcs_from(Node node) const { return graph_.arcs_from(state_at(node)); }

  template <typename Visit>
  void for_each_task(Move move, Visit visit) const {
    for (const TaskId mark : graph_.stimulus_of(move.arc).marks) visit(mark);
    for (const Projection& projection : projections_) {
      if (const TaskId task = task_of(projection, move); task != none) visit(projection.first + task);
    }
  }

 private:
  static constexpr TaskId none = UINT32_MAX;

  // A directive over states, transitions or pairs. Without variables each is a class of its own.
  struct Projection {
    enum class Kind { states, transitions, pairs };

    Kind kind = Kind::states;
    TaskId first = 0;
    std::vector<std::size_t> variables;
    std::vector<std::uint32_t> state_classes;
    std::vector<std::vector<Cell>> tuples;  // by class of state
    std::vector<std::uint32_t> arc_classes;
    std::vector<ArcId> examples;  // by class of arc
    std::unordered_map<std::uint64_t, TaskId> pair_tasks;
    std::vector<std::uint64_t> pairs;
  };

  void add(const Directive& directive);
  [[nodiscard]] std::vector<std::size_t> variables_of(const Directive& directive) const;
  void classify_states(Projection& projection) const;
  void classify_arcs(Projection& projection) const;
  void list_pairs(Projection& projection, const Directive& directive) const;
  [[nodiscard]] std::uint32_t class_of_arc(const Projection& projection, ArcId arc) const;
  [[nodiscard]] TaskId task_of(const Projection& projection, Move move) const;
  [[nodiscard]] std::string name_of_states(const Projection& projection, std::uint32_t state_class) const;
  [[nodiscard]] std::string name_of_arcs(const Projection& projection, std::uint32_t arc_class,
                                         bool whole) const;

  const StateGraph& graph_;
  ArcId starts_;
  bool has_pairs_ = false;
  std::vector<Range> ranges_;
  std::vector<Projection> projections_;
};

}  // namespace dart::model

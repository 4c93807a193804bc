#include "engine/model/machine/state_graph.h"

#include <algorithm>
#include <format>
#include <map>
#include <utility>

#include "engine/model/machine/scope.h"
#include "engine/support/error.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

constexpr std::size_t most_cells = 100'000'000;
// An endless machine is explored this far, and further while some mark has not been seen.
constexpr std::size_t enough_endless_states = 20'000;
constexpr std::size_t most_endless_states = 300'000;
// What lies behind forbidden states is wanted only to say why it is not covered.
constexpr std::size_t most_states_behind_forbidden = 100'000;

// The constraints that are conditions on a state.
class Conditions {
 public:
  Conditions(const Machine& machine, const Directives& directives)
      : scope_(machine.variables, directives.definitions),
        forbidden_(compile(directives.forbidden)),
        ends_(compile(directives.ends)) {}

  void judge(Cells cells, StateGraph::Node& state) {
    const auto holds = [&](const Condition& condition) {
      scope_.load(condition.used, cells);
      return scope_.interpreter.test(*condition.script);
    };
    state.is_forbidden = std::ranges::any_of(forbidden_, holds);
    state.is_end = std::ranges::all_of(ends_, holds);
  }

 private:
  struct Condition {
    const Interpreter::Script* script;
    std::vector<std::size_t> used;
  };

  std::vector<Condition> compile(const std::vector<Source>& sources) {
    std::vector<Condition> conditions;
    for (const Source& source : sources) {
      conditions.push_back(
          {&scope_.interpreter.compile(source, Interpreter::Form::strict), scope_.used_by(source.text)});
    }
    return conditions;
  }

  Scope scope_;
  std::vector<Condition> forbidden_;
  std::vector<Condition> ends_;
};

// Finds a state by its cells. Exploring is mostly this, and a node-based set misses the cache several times
// for each look.
class StateTable {
 public:
  // A state that is new gets the graph's next number, and must then be added to it.
  StateId find_or_add(Cells cells, const StateGraph& graph) {
    if (2 * graph.states.size() > slots_.size()) grow();
    const auto hash = static_cast<std::uint32_t>(
        hash_of({reinterpret_cast<const char*>(cells.data()), cells.size_bytes()}));
    Slot& slot =
        slot_for(hash, [&](StateId state) { return std::ranges::equal(graph.cells_of(state), cells); });
    if (slot.state == StateGraph::root) slot = {hash, static_cast<StateId>(graph.states.size())};
    return slot.state;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    StateId state = StateGraph::root;  // if it is free
  };

  template <typename IsIt>
  Slot& slot_for(std::uint32_t hash, IsIt is_it) {
    for (std::size_t index = hash;; ++index) {
      Slot& slot = slots_[index & (slots_.size() - 1)];
      if (slot.state == StateGraph::root || (slot.hash == hash && is_it(slot.state))) return slot;
    }
  }

  void grow() {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.state != StateGraph::root) slot_for(slot.hash, [](StateId) { return false; }) = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

class Explorer {
 public:
  Explorer(Machine& machine, const Directives& directives)
      : machine_(machine),
        directives_(directives),
        conditions_(machine, directives),
        graph_{machine, {{}}, std::vector<Cell>(machine.variables.size())},
        last_labels_(machine.stimuli.size()),
        seen_marks_(machine.marks.size()) {}

  StateGraph run() {
    std::vector<StateId> put_off;
    for (StateId state = StateGraph::root; state < graph_.states.size(); ++state) {
      if (graph_.states[state].is_forbidden) {
        put_off.push_back(state);
      } else if (machine_.may_be_endless && is_far_enough(state)) {
        graph_.is_cut_short = true;
      } else {
        expand_or_explain(state);
        check_limits();
      }
    }
    // Behind the bounds of an endless machine there are only ever more states.
    if (!machine_.may_be_endless || marks_seen_ < seen_marks_.size()) look_behind(std::move(put_off));
    return std::move(graph_);
  }

 private:
  struct Successor {
    std::uint32_t stimulus;
    StateId to;
    std::uint32_t reply;
  };
  struct Discovery {
    StateId from = StateGraph::root;
    std::uint32_t stimulus = 0;
    std::uint32_t depth = 0;
  };

  [[nodiscard]] bool is_far_enough(StateId state) const {
    const bool needs_more = marks_seen_ < seen_marks_.size() || !directives_.ends.empty();
    return discoveries_[state].depth > directives_.length ||
           state >= (needs_more ? most_endless_states : enough_endless_states) ||
           graph_.states.size() > most_states / 2 || graph_.cells.size() > most_cells / 2;
  }

  void check_limits() const {
    const auto check = [&](std::size_t count, std::size_t limit, std::string_view what) {
      if (count <= limit) return;
      throw Error("the model {} is over the limit of {} {}. Narrow some ranges, or forbid some states",
                  machine_.name, with_commas(limit), what);
    };
    check(graph_.states.size() - 1, most_states, "states");
    check(graph_.arcs.size(), most_transitions, "transitions");
    check(graph_.cells.size(), most_cells, "values in all its states");
  }

  void look_behind(std::vector<StateId> waiting) {
    const std::size_t limit = graph_.states.size() + most_states_behind_forbidden;
    for (std::size_t index = 0; index < waiting.size() && index < most_states_behind_forbidden; ++index) {
      StateId next = graph_.states.size();
      if (next > limit) break;
      try {
        expand(waiting[index]);
      } catch (const Error&) {
        // A state may be forbidden just because the model does not hold beyond it.
        continue;
      }
      for (; next < graph_.states.size(); ++next) waiting.push_back(next);
    }
  }

  void expand_or_explain(StateId state) {
    try {
      expand(state);
    } catch (const Error& error) {
      if (state == StateGraph::root) throw;
      std::string path;
      for (StateId at = state; at != StateGraph::root; at = discoveries_[at].from) {
        const Event event = machine_.stimuli[discoveries_[at].stimulus].event;
        path.insert(0, std::format("\n  {}  ({})", event.id(), to_text(graph_.values_of(at))));
      }
      throw Error("{}. This path leads to that:{}", error.what(), path);
    }
  }

  void expand(StateId state) {
    successors_.clear();
    const Cells view = graph_.cells_of(state);
    current_.assign(view.begin(), view.end());
    const Machine::Visit visit = [this, state](std::uint32_t stimulus, std::uint32_t reply, Cells cells) {
      successors_.push_back({stimulus, state_with(cells, {state, stimulus}), reply});
    };
    if (state == StateGraph::root) {
      machine_.for_each_start(visit);
    } else {
      machine_.for_each_successor(current_, visit);
    }
    const ArcId first_arc = graph_.arcs.size();
    for (auto first = successors_.begin(); first != successors_.end();) {
      const auto end = std::find_if(first, successors_.end(),
                                    [&](const Successor& next) { return next.stimulus != first->stimulus; });
      add_arcs(state, {first, end});
      first = end;
    }
    graph_.states[state].first = first_arc;
    graph_.states[state].end = graph_.arcs.size();
  }

  StateId state_with(Cells cells, Discovery discovery) {
    const StateId state = known_.find_or_add(cells, graph_);
    if (state < graph_.states.size()) return state;
    graph_.cells.insert(graph_.cells.end(), cells.begin(), cells.end());
    discovery.depth = discoveries_[discovery.from].depth + 1;
    discoveries_.push_back(discovery);
    conditions_.judge(cells, graph_.states.emplace_back());
    return state;
  }

  // For the outcomes of one stimulus.
  void add_arcs(StateId from, std::span<const Successor> outcomes) {
    label_.stimulus = outcomes.front().stimulus;
    label_.is_fork =
        std::ranges::any_of(outcomes, [&](auto& other) { return other.to != outcomes.front().to; });
    if (label_.is_fork) check_distinct(outcomes);
    for (auto outcome = outcomes.begin(); outcome != outcomes.end(); ++outcome) {
      if (std::ranges::find(outcomes, outcome->to, &Successor::to) != outcome) continue;
      label_.replies.clear();
      for (const Successor& other : outcomes) {
        if (other.to == outcome->to) label_.replies.push_back(other.reply);
      }
      graph_.arcs.push_back({from, outcome->to, number_of_label()});
    }
  }

  std::uint32_t number_of_label() {
    std::uint32_t& last = last_labels_[label_.stimulus];
    if (last < graph_.labels.size() && graph_.labels[last] == label_) return last;
    const auto [entry, is_new] = label_numbers_.try_emplace(label_, graph_.labels.size());
    if (is_new) graph_.labels.push_back(label_);
    for (const TaskId mark : machine_.stimuli[label_.stimulus].marks) {
      marks_seen_ += seen_marks_[mark] ? 0 : 1;
      seen_marks_[mark] = true;
    }
    return last = entry->second;
  }

  // A test that followed the wrong one of two would raise a false alarm later.
  void check_distinct(std::span<const Successor> outcomes) const {
    for (const Successor& one : outcomes) {
      for (const Successor& other : outcomes) {
        if (one.to >= other.to || can_tell_apart(one, other)) continue;
        throw Error(
            "no test can tell the outcomes {} and {} of `{}` apart, since they differ only in hidden "
            "variables. Give an output a different value in each",
            machine_.replies[one.reply].outcome, machine_.replies[other.reply].outcome,
            machine_.stimuli[one.stimulus].event.id());
      }
    }
  }

  [[nodiscard]] bool can_tell_apart(const Successor& one, const Successor& other) const {
    for (std::size_t index = 0; index < machine_.variables.size(); ++index) {
      const bool differs = graph_.cells_of(one.to)[index] != graph_.cells_of(other.to)[index];
      if (differs && machine_.variables[index].kind != VariableKind::hidden) return true;
    }
    const Values& others = machine_.replies[other.reply].outputs;
    return std::ranges::any_of(machine_.replies[one.reply].outputs, [&](const auto& output) {
      return others.contains(output.first) && others.at(output.first) != output.second;
    });
  }

  Machine& machine_;
  const Directives& directives_;
  Conditions conditions_;
  StateGraph graph_;
  StateTable known_;
  std::vector<Discovery> discoveries_{1};
  std::map<StateGraph::Label, std::uint32_t> label_numbers_;
  std::vector<std::uint32_t> last_labels_;  // by stimulus: most have only one
  std::vector<bool> seen_marks_;
  std::size_t marks_seen_ = 0;
  // Kept between states, for their memory.
  std::vector<Cell> current_;
  std::vector<Successor> successors_;
  StateGraph::Label label_;
};

}  // namespace

Arcs StateGraph::outcomes_of(ArcId arc) const {
  ArcId first = arc;
  ArcId end = arc + 1;
  if (label_of(arc).is_fork) {
    const Node& from = states[arcs[arc].from];
    while (first > from.first && label_of(first - 1).stimulus == label_of(arc).stimulus) --first;
    while (end < from.end && label_of(end).stimulus == label_of(arc).stimulus) ++end;
  }
  return Arcs(first, end);
}

std::string_view StateGraph::outcome_name(ArcId arc) const {
  const Label& label = label_of(arc);
  return machine.replies[label.is_fork ? label.replies.front() : 0].outcome;
}

Values StateGraph::values_of(StateId state) const {
  Values values;
  for (std::size_t index = 0; index < machine.variables.size(); ++index) {
    const Datum value = machine.variables[index].domain.at(cells_of(state)[index]);
    if (value.kind != Datum::Kind::undefined) values[machine.variables[index].name] = value.to_text();
  }
  return values;
}

StateGraph explore(Machine& machine, const Directives& directives) {
  return Explorer(machine, directives).run();
}

}  // namespace dart::model

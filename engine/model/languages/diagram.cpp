#include "engine/model/languages/diagram.h"

#include <algorithm>
#include <cctype>
#include <format>
#include <set>

#include "engine/model/languages/diagram_scripts.h"
#include "engine/model/languages/stop_conditions.h"
#include "engine/settings.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

using Script = DiagramScripts::Script;

void check_ids(const Diagram& diagram) {
  std::set<std::string_view> vertices;
  std::set<std::string_view> edges;
  const auto add = [](const Diagram::Element& element, std::set<std::string_view>& ids) {
    if (!ids.insert(element.id).second) throw Error("{}: its id is used twice: change one", element.place);
  };
  for (const Diagram::Vertex& vertex : diagram.vertices) add(vertex, vertices);
  std::map<std::string_view, double> weights;
  for (const Diagram::Edge& edge : diagram.edges) {
    add(edge, edges);
    if (!vertices.contains(edge.target))
      throw Error("{}: its target {} is no vertex of the model", edge.place, quote(edge.target));
    if (!edge.source.empty() && !vertices.contains(edge.source))
      throw Error("{}: its source {} is no vertex of the model", edge.place, quote(edge.source));
    weights[edge.source] += edge.weight;
    if (edge.weight < 0 || weights[edge.source] > 1 + 1e-9) {
      throw Error("{}: weights are chances, so those of the edges from one vertex must be from 0 to 1 in all",
                  edge.place);
    }
  }
  if (!diagram.start.empty() && !vertices.contains(diagram.start) && !edges.contains(diagram.start))
    throw Error("{}: \"startElementId\" is {}, which is no vertex or edge", diagram.place,
                quote(diagram.start));
  for (const std::string& id : diagram.predefined_path) {
    if (!edges.contains(id)) {
      throw Error("{}: \"predefinedPathEdgeIds\" has {}, which is no edge of the model: correct or remove it",
                  diagram.place, quote(id));
    }
  }
}

// Returns how many it took out.
std::size_t remove_blocked(Diagram& diagram) {
  std::set<std::string> blocked;
  for (const Diagram::Vertex& vertex : diagram.vertices) {
    if (vertex.is_blocked) blocked.insert(vertex.id);
  }
  std::erase_if(diagram.vertices, [](const Diagram::Vertex& vertex) { return vertex.is_blocked; });
  return blocked.size() + std::erase_if(diagram.edges, [&](const Diagram::Edge& edge) {
           return edge.is_blocked || blocked.contains(edge.source) || blocked.contains(edge.target);
         });
}

// A model that was converted from GraphML keeps the vertex Start, with no name. It is no state to cover.
void remove_entry_vertex(Diagram& diagram) {
  const auto start = std::ranges::find(diagram.edges, diagram.start, &Diagram::Edge::id);
  if (start == diagram.edges.end()) return;
  const auto vertex = std::ranges::find(diagram.vertices, start->source, &Diagram::Vertex::id);
  if (vertex == diagram.vertices.end() || !vertex->name.empty() || !vertex->shared_state.empty()) return;
  if (std::ranges::count(diagram.edges, vertex->id, &Diagram::Edge::source) > 1 ||
      std::ranges::count(diagram.edges, vertex->id, &Diagram::Edge::target) > 0)
    return;
  diagram.vertices.erase(vertex);
  start->source.clear();
}

// A state is the vertex and the scripts' variables. A stimulus is an edge, or a jump between shared states,
// with the vertex that it leads to.
class DiagramMachine final : public Machine {
 public:
  DiagramMachine(std::vector<Diagram> diagrams, std::string own_name) : diagrams_(std::move(diagrams)) {
    name = std::move(own_name);
    may_be_endless = true;
    variables.push_back({"vertex", {}, VariableKind::hidden});
    prepare();
    for (const Diagram& diagram : diagrams_) add_vertices(diagram);
    for (const Diagram& diagram : diagrams_) add_edges(diagram);
    add_requirements();
    add_jumps();
    add_starts();
    for (const Diagram& diagram : diagrams_) add_phases(diagram);
  }

  void for_each_start(const Visit& visit) override {
    std::vector<Cell> state(variables.size());
    scripts_.run(first_actions_, state);
    for (const std::uint32_t start : starts_) take(start, state, visit);
  }

  void for_each_successor(Cells state, const Visit& visit) override {
    for (const std::uint32_t stimulus : places_[state.front()].exits) {
      if (scripts_.holds(moves_[stimulus].guard, state)) take(stimulus, state, visit);
    }
  }

 private:
  using Key = std::pair<const Diagram*, std::string>;

  struct Place {
    const Diagram* diagram;
    const Diagram::Vertex* vertex;
    std::string label;
    TaskId mark;
    std::vector<Script> actions;
    std::vector<std::uint32_t> exits;
  };
  // What a stimulus does.
  struct Move {
    Cell target;
    const Diagram::Edge* edge = nullptr;
    Script guard;
    std::vector<Script> actions;
  };

  void prepare() {
    std::size_t blocked = 0;
    for (Diagram& diagram : diagrams_) {
      check_ids(diagram);
      blocked += remove_blocked(diagram);
      remove_entry_vertex(diagram);
      for (const Diagram::Vertex& vertex : diagram.vertices) ++name_counts_[vertex.name];
      for (const Diagram::Edge& edge : diagram.edges) ++name_counts_[edge.name];
      std::ranges::copy(compile(diagram.actions, diagram.place, diagram), std::back_inserter(first_actions_));
    }
    if (blocked > 0) notes.push_back(counted(blocked, "blocked element") + " of the model left out.");
  }

  // With its number if another has its name.
  [[nodiscard]] std::string name_of(const Diagram& diagram) const {
    const bool is_unique = std::ranges::count(diagrams_, diagram.name, &Diagram::name) == 1;
    return diagram.name + (is_unique ? "" : std::to_string(&diagram - diagrams_.data() + 1));
  }

  // Names need not be unique, or be there at all.
  [[nodiscard]] std::string label_of(const Diagram::Element& element, const Diagram& diagram) const {
    if (!element.name.empty() && name_counts_.at(element.name) == 1) return element.name;
    return std::format("{}{}[{}{}]", element.name, element.name.empty() ? "" : " ",
                       diagrams_.size() == 1 ? "" : name_of(diagram) + ' ', element.id);
  }

  Script compile(const std::string& text, const std::string& place, const Diagram& diagram) {
    if (trim(text).empty()) return {};
    if (diagrams_.size() == 1) return scripts_.add({text, place}, "");
    std::string prefix = name_of(diagram);
    std::ranges::replace_if(prefix, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
    if (prefix.empty() || std::isdigit(static_cast<unsigned char>(prefix.front())) != 0)
      prefix.insert(0, "_");
    return scripts_.add({text, place}, prefix + '.');
  }

  std::vector<Script> compile(const std::vector<std::string>& texts, const std::string& place,
                              const Diagram& diagram) {
    std::vector<Script> scripts;
    for (const std::string& text : texts) {
      if (const Script script = compile(text, place, diagram); script.code != nullptr)
        scripts.push_back(script);
    }
    return scripts;
  }

  TaskId add_mark(std::string group, std::string label) {
    marks.push_back({std::move(group), std::move(label)});
    return marks.size() - 1;
  }

  void add_vertices(const Diagram& diagram) {
    DiagramTasks& tasks = tasks_[&diagram];
    for (const Diagram::Vertex& vertex : diagram.vertices) {
      const std::string label = label_of(vertex, diagram);
      const TaskId mark = add_mark("vertices", label);
      const Cell cell = *variables.front().domain.cell_for({Datum::Kind::text, 0, label});
      places_.resize(cell + 1);
      places_[cell] = {&diagram, &vertex, label, mark, compile(vertex.actions, vertex.place, diagram)};
      cells_[{&diagram, vertex.id}] = cell;
      tasks.vertices.push_back(mark);
      tasks.vertices_by_name[vertex.name].push_back(mark);
      tasks.vertices_by_shared_state[vertex.shared_state].push_back(mark);
    }
  }

  std::uint32_t add_stimulus(Stimulus stimulus, Move move) {
    const Place& target = places_[move.target];
    if (!target.vertex->name.empty()) stimulus.calls.push_back({target.vertex->name});
    stimulus.marks.push_back(target.mark);
    stimuli.push_back(std::move(stimulus));
    moves_.push_back(std::move(move));
    return stimuli.size() - 1;
  }

  void add_edges(const Diagram& diagram) {
    DiagramTasks& tasks = tasks_[&diagram];
    for (const Diagram::Edge& edge : diagram.edges) {
      const std::string label = label_of(edge, diagram);
      const TaskId mark = add_mark("edges", label);
      const std::uint32_t stimulus =
          add_stimulus({stimulus_event(label),
                        std::vector(edge.name.empty() ? 0 : 1, Call{edge.name}),
                        {mark},
                        edge.weight},
                       {cells_.at({&diagram, edge.target}), &edge, compile(edge.guard, edge.place, diagram),
                        compile(edge.actions, edge.place, diagram)});
      if (!edge.source.empty()) places_[cells_.at({&diagram, edge.source})].exits.push_back(stimulus);
      edge_stimuli_[{&diagram, edge.id}] = stimulus;
      tasks.edges.push_back(mark);
      tasks.dependencies.push_back(edge.dependency);
      tasks.edges_by_name[edge.name].push_back(mark);
    }
  }

  void add_requirements() {
    for (const Diagram& diagram : diagrams_) {
      const auto add = [&](const std::vector<std::string>& names) {
        for (const std::string& requirement : names) {
          const auto [entry, is_new] = requirements_.try_emplace(requirement, marks.size());
          if (is_new) add_mark("requirements", requirement);
          std::vector<TaskId>& own = tasks_[&diagram].requirements;
          if (std::ranges::count(own, entry->second) == 0) own.push_back(entry->second);
        }
      };
      add(diagram.requirements);
      for (const Diagram::Vertex& vertex : diagram.vertices) add(vertex.requirements);
      for (const Diagram::Edge& edge : diagram.edges) add(edge.requirements);
    }
    for (std::uint32_t stimulus = 0; stimulus < stimuli.size(); ++stimulus) mark_requirements(stimulus);
  }

  std::uint32_t mark_requirements(std::uint32_t stimulus) {
    const auto mark = [&](const std::vector<std::string>& names) {
      for (const std::string& requirement : names)
        stimuli[stimulus].marks.push_back(requirements_.at(requirement));
    };
    const Move& move = moves_[stimulus];
    mark(places_[move.target].diagram->requirements);
    mark(places_[move.target].vertex->requirements);
    if (move.edge != nullptr) mark(move.edge->requirements);
    return stimulus;
  }

  void add_jumps() {
    for (Cell target = 1; target < places_.size(); ++target) {
      const std::string& shared_state = places_[target].vertex->shared_state;
      if (shared_state.empty()) continue;
      const std::uint32_t jump = mark_requirements(
          add_stimulus({.event = stimulus_event("jump to " + places_[target].label)}, {target}));
      for (Cell source = 1; source < places_.size(); ++source) {
        // GraphWalker jumps only to another model.
        if (places_[source].diagram != places_[target].diagram &&
            places_[source].vertex->shared_state == shared_state)
          places_[source].exits.push_back(jump);
      }
    }
  }

  void add_start_at(Cell vertex, std::string_view label) {
    starts_.push_back(mark_requirements(
        add_stimulus({.event = {Verb::start, label}, .calls = {{std::string(start_call)}}}, {vertex})));
  }

  void add_starts() {
    const auto first =
        std::ranges::find_if(diagrams_, [](const Diagram& diagram) { return !diagram.start.empty(); });
    if (first == diagrams_.end()) return start_at_shared_states();
    const Key key{&*first, first->start};
    if (const auto edge = edge_stimuli_.find(key); edge != edge_stimuli_.end()) {
      Stimulus start = stimuli[edge->second];
      start.event = {Verb::start, default_scenario};
      start.calls.insert(start.calls.begin(), {std::string(start_call)});
      starts_.push_back(stimuli.size());
      stimuli.push_back(std::move(start));
      moves_.push_back(moves_[edge->second]);
    } else if (cells_.contains(key)) {
      add_start_at(cells_.at(key), default_scenario);
    } else {
      throw Error("{}: its start element {} is blocked: unblock it", first->place, quote(first->start));
    }
  }

  // Such a model is meant to be entered from another.
  void start_at_shared_states() {
    for (Cell cell = 1; cell < places_.size(); ++cell) {
      if (!places_[cell].vertex->shared_state.empty())
        add_start_at(cell, stimulus_event(places_[cell].label).widget());
    }
    if (starts_.empty()) {
      throw Error("{}: no model has a start. Give one a \"startElementId\", or in GraphML a vertex Start",
                  diagrams_.front().place);
    }
    notes.emplace_back("The model has no start, so its tests start at its shared states.");
  }

  // The walk ends when every diagram's condition holds, so their phases are joined in order.
  void add_phases(const Diagram& diagram) {
    DiagramTasks& tasks = tasks_[&diagram];
    for (const std::string& id : diagram.predefined_path) {
      const auto edge = edge_stimuli_.find({&diagram, id});
      if (edge == edge_stimuli_.end())
        throw Error("{}: the edge {} of its predefined path is blocked", diagram.place, quote(id));
      const bool is_the_start = id == diagram.start && &id == diagram.predefined_path.data();
      tasks.predefined_path.push_back(is_the_start ? starts_.front() : edge->second);
    }
    const std::string generator = diagram.generator.empty()
                                      ? "shortest_all_paths(edge_coverage(100) && vertex_coverage(100))"
                                      : diagram.generator;
    for (std::size_t index = 0; Phase& own : parse_generators(generator, diagram.place, tasks)) {
      Phase& phase = index < phases.size() ? phases[index] : phases.emplace_back();
      phase.generator = std::max(phase.generator, own.generator);
      phase.weighted = phase.weighted || own.weighted;
      phase.goal.parts.push_back(std::move(own.goal));
      std::ranges::copy(own.path, std::back_inserter(phase.path));
      ++index;
    }
  }

  void take(std::uint32_t stimulus, Cells state, const Visit& visit) {
    const Move& move = moves_[stimulus];
    next_.assign(state.begin(), state.end());
    next_.front() = move.target;
    scripts_.run(move.actions, next_);
    scripts_.run(places_[move.target].actions, next_);
    visit(stimulus, 0, next_);
  }

  std::vector<Diagram> diagrams_;
  DiagramScripts scripts_{variables};
  std::vector<Script> first_actions_;
  std::map<std::string, int> name_counts_;
  std::map<const Diagram*, DiagramTasks> tasks_;
  std::map<Key, Cell> cells_;
  std::map<Key, std::uint32_t> edge_stimuli_;
  std::map<std::string, TaskId> requirements_;
  std::vector<Place> places_;  // by the cell of `vertex`, whose first is `undefined`
  std::vector<Move> moves_;    // by stimulus
  std::vector<std::uint32_t> starts_;
  std::vector<Cell> next_;
};

}  // namespace

std::unique_ptr<Machine> compile(std::vector<Diagram> diagrams, std::string name) {
  return std::make_unique<DiagramMachine>(std::move(diagrams), std::move(name));
}

}  // namespace dart::model

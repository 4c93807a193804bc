#include "engine/model/generation/model.h"

#include <algorithm>
#include <format>
#include <numeric>
#include <set>

#include "engine/model/machine/scope.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

constexpr std::size_t most_nodes_drawn = 24;
constexpr std::size_t most_arrows = 5000;

template <typename Item>
std::string_view bytes_of(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

// The vertex of a diagram. Otherwise as many variables as leave the picture readable, those of a projection
// first.
std::vector<std::size_t> variables_to_draw(const Model& model) {
  const std::vector<Variable>& variables = model.machine->variables;
  if (model.machine->may_be_endless) return {0};
  const auto is_projected_on = [&](std::size_t index) {
    return std::ranges::any_of(model.directives.cover, [&](const Directive& directive) {
      return std::ranges::count(directive.variables, variables[index].name) +
                 std::ranges::count(directive.variables, family_of(variables[index].name)) >
             0;
    });
  };
  std::vector<std::size_t> candidates(variables.size());
  std::iota(candidates.begin(), candidates.end(), 0);
  std::ranges::stable_partition(candidates, is_projected_on);
  std::vector<std::size_t> drawn;
  std::vector<std::uint32_t> nodes(model.graph.states.size());
  for (const std::size_t candidate : candidates) {
    std::map<std::pair<std::uint32_t, Cell>, std::uint32_t> finer;
    std::vector<std::uint32_t> finer_nodes(nodes.size());
    for (StateId state = 1; state < nodes.size() && finer.size() <= most_nodes_drawn; ++state) {
      const std::pair key(nodes[state], model.graph.cells_of(state)[candidate]);
      finer_nodes[state] = finer.try_emplace(key, finer.size()).first->second;
    }
    if (finer.size() > most_nodes_drawn) continue;
    drawn.push_back(candidate);
    nodes = std::move(finer_nodes);
  }
  std::ranges::sort(drawn);
  return drawn;
}

void draw(const Model& model, ModelOutline& outline) {
  const StateGraph& graph = model.graph;
  const std::vector<std::size_t> drawn = variables_to_draw(model);
  for (const std::size_t index : drawn) outline.drawn.push_back(model.machine->variables[index].name);
  std::vector<std::string> names{""};
  std::vector<std::uint32_t> nodes(graph.states.size());
  std::map<std::vector<Cell>, std::uint32_t> known;
  std::vector<Cell> key(drawn.size());
  for (StateId state = 1; state < nodes.size(); ++state) {
    std::ranges::transform(drawn, key.begin(),
                           [&](std::size_t index) { return graph.cells_of(state)[index]; });
    const auto [entry, is_new] = known.try_emplace(key, names.size());
    if (is_new) names.push_back(outline.node_name(graph.values_of(state)));
    nodes[state] = entry->second;
  }
  std::set<std::array<std::uint32_t, 3>> seen;
  std::set<ModelOutline::Arrow> arrows;
  for (ArcId arc = 0; arc < graph.arcs.size() && arrows.size() <= most_arrows; ++arc) {
    const auto [from, to] = std::pair(nodes[graph.arcs[arc].from], nodes[graph.arcs[arc].to]);
    if (!seen.insert({from, to, graph.label_of(arc).stimulus}).second) continue;
    const ModelOutline::Arrow arrow{names[from], names[to], outline.arrow_name(graph.stimulus_of(arc).event)};
    if (arrows.insert(arrow).second) outline.arrows.push_back(arrow);
  }
  if (arrows.size() > most_arrows) outline.arrows.clear();
}

}  // namespace

std::string digest_of(const Model& model) {
  const StateGraph& graph = model.graph;
  std::uint64_t digest = hash_of(bytes_of(graph.arcs), hash_of(bytes_of(graph.cells)));
  for (const StateGraph::Node& state : graph.states)
    digest = combine(digest, (state.is_forbidden ? 2 : 0) + (state.is_end ? 1 : 0));
  for (const Variable& variable : model.machine->variables) {
    digest = hash_of(variable.name + variable.domain.to_text(), digest);
    for (Cell cell = 0; variable.domain.is_open() && cell < variable.domain.size(); ++cell)
      digest = hash_of(variable.domain.at(cell).to_text(), digest);
  }
  for (const StateGraph::Label& label : graph.labels) {
    digest = combine(digest, model.machine->stimuli[label.stimulus].event.hash());
    for (const std::uint32_t reply : label.replies)
      digest = hash_of(model.machine->replies[reply].outcome + to_text(model.machine->replies[reply].outputs),
                       digest);
  }
  for (const Tasks::Range& range : model.tasks.ranges())
    digest = hash_of(range.name, combine(digest, range.end));
  return hexadecimal(combine(digest, model.directives.length), 16);
}

ModelOutline outline_of(const Model& model) {
  const Machine& machine = *model.machine;
  ModelOutline outline{
      .name = machine.name,
      .digest = digest_of(model),
      .states = model.graph.states.size() - 1,
      .transitions = model.graph.arcs.size() - model.graph.arcs_from(StateGraph::root).size(),
      .notes = machine.notes};
  if (model.graph.is_cut_short) {
    outline.notes.push_back(
        std::format("The model's states may have no end, so only the {} nearest the start are used.",
                    with_commas(outline.states)));
  }
  for (const Variable& variable : machine.variables) {
    if (!variable.domain.is_open() || variable.domain.size() > 1)
      outline.variables.push_back({variable.name, variable.kind, variable.domain.to_text()});
  }
  for (const Variable& output : machine.outputs)
    outline.variables.push_back({output.name, output.kind, output.domain.to_text()});
  for (const StateGraph::Label& label : model.graph.labels)
    outline.stimuli[machine.stimuli[label.stimulus].event] = machine.stimuli[label.stimulus].calls;
  for (const Tasks::Range& range : model.tasks.ranges())
    outline.directives.push_back({range.name, range.first, range.end - range.first});
  draw(model, outline);
  return outline;
}

}  // namespace dart::model

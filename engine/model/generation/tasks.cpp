#include "engine/model/generation/tasks.h"

#include <algorithm>
#include <array>
#include <format>
#include <map>

#include "engine/model/machine/scope.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

// Up to here, values that no state has are tasks too, so that they are reported.
constexpr std::uint64_t most_combinations = 100'000;

std::uint64_t pair_of(std::uint32_t first, std::uint32_t second) {
  return std::uint64_t{first} << 32 | second;
}

}  // namespace

Tasks::Tasks(const StateGraph& graph, const std::vector<Directive>& directives)
    : graph_(graph), starts_(graph.states[StateGraph::root].end) {
  for (const Mark& mark : graph.machine.marks) {
    if (ranges_.empty() || ranges_.back().name != mark.group) ranges_.push_back({mark.group, size(), size()});
    ++ranges_.back().end;
  }
  for (const Directive& directive : directives) add(directive);
  if (directives.empty() && graph.machine.phases.empty()) add({"transitions"});
}

void Tasks::add(const Directive& directive) {
  using Kind = Projection::Kind;
  const std::string name = directive.variables.empty()
                               ? directive.what
                               : std::format("{} of {}", directive.what, join(directive.variables, ", "));
  if (const auto range = std::ranges::find(ranges_, name, &Range::name); range != ranges_.end()) {
    range->is_asked = true;
    return;
  }
  constexpr auto kinds = std::to_array<std::string_view>({"states", "transitions", "pairs"});
  const auto* kind = std::ranges::find(kinds, directive.what);
  if (kind == kinds.end()) throw Error("{}: the model has no {}: remove this", directive.place, name);
  Projection projection{static_cast<Kind>(kind - kinds.begin()), size(), variables_of(directive)};
  const bool is_whole = projection.variables.empty();
  if (!is_whole) classify_states(projection);
  if (!is_whole && projection.kind != Kind::states) classify_arcs(projection);
  std::size_t count = is_whole ? graph_.states.size() - 1 : projection.tuples.size();
  if (projection.kind == Kind::transitions)
    count = is_whole ? graph_.arcs.size() - starts_ : projection.examples.size();
  if (projection.kind == Kind::pairs) {
    list_pairs(projection, directive);
    count = projection.pairs.size();
    has_pairs_ = true;
  }
  ranges_.push_back({name, size(), static_cast<TaskId>(size() + count), true});
  projections_.push_back(std::move(projection));
}

std::vector<std::size_t> Tasks::variables_of(const Directive& directive) const {
  const auto& all = graph_.machine.variables;
  std::vector<std::size_t> chosen;
  for (const std::string& name : directive.variables) {
    const std::size_t before = chosen.size();
    for (std::size_t index = 0; index < all.size(); ++index) {
      if (all[index].name == name || family_of(all[index].name) == name) chosen.push_back(index);
    }
    if (chosen.size() > before) continue;
    std::vector<std::string_view> names;
    for (const Variable& variable : all) {
      if (!variable.domain.is_open() || variable.domain.size() > 1) names.push_back(variable.name);
    }
    throw Error("{}: the model has no variable {}. It has {}", directive.place, quote(name),
                join(names, ", "));
  }
  return chosen;
}

void Tasks::classify_states(Projection& projection) const {
  std::map<std::vector<Cell>, std::uint32_t> classes;
  std::vector<Cell> tuple(projection.variables.size());
  const auto class_of_tuple = [&] {
    const auto [entry, is_new] = classes.try_emplace(tuple, classes.size());
    if (is_new) projection.tuples.push_back(tuple);
    return entry->second;
  };
  const auto domain = [&](std::size_t index) -> const Domain& {
    return graph_.machine.variables[projection.variables[index]].domain;
  };
  std::uint64_t combinations = 1;
  for (std::size_t index = 0; index < tuple.size(); ++index)
    combinations =
        domain(index).is_open() ? 0 : std::min(combinations * domain(index).size(), most_combinations + 1);
  for (std::uint64_t number = 0; combinations <= most_combinations && number < combinations; ++number) {
    for (std::uint64_t index = tuple.size(), rest = number; index-- > 0; rest /= domain(index).size())
      tuple[index] = rest % domain(index).size();
    class_of_tuple();
  }
  projection.state_classes.resize(graph_.states.size());
  for (StateId state = 1; state < graph_.states.size(); ++state) {
    for (std::size_t index = 0; index < tuple.size(); ++index)
      tuple[index] = graph_.cells_of(state)[projection.variables[index]];
    projection.state_classes[state] = class_of_tuple();
  }
}

void Tasks::classify_arcs(Projection& projection) const {
  std::map<std::array<std::uint32_t, 3>, std::uint32_t> classes;
  projection.arc_classes.resize(graph_.arcs.size());
  for (ArcId arc = starts_; arc < graph_.arcs.size(); ++arc) {
    const std::array key{projection.state_classes[graph_.arcs[arc].from], graph_.label_of(arc).stimulus,
                         projection.state_classes[graph_.arcs[arc].to]};
    const auto [entry, is_new] = classes.try_emplace(key, classes.size());
    if (is_new) projection.examples.push_back(arc);
    projection.arc_classes[arc] = entry->second;
  }
}

void Tasks::list_pairs(Projection& projection, const Directive& directive) const {
  constexpr std::uint64_t most_pairs_to_search = 50'000'000;
  std::uint64_t all = 0;
  for (const StateGraph::Arc& arc : std::span(graph_.arcs).subspan(starts_))
    all += graph_.arcs_from(arc.to).size();
  const std::uint64_t limit = projection.variables.empty() ? most_steps : most_pairs_to_search;
  if (all > limit) {
    throw Error(
        "{}: the model has {} pairs of transitions, which is over the limit of {}. Narrow some ranges",
        directive.place, with_commas(all), with_commas(limit));
  }
  for (ArcId first = starts_; first < graph_.arcs.size(); ++first) {
    for (const ArcId second : graph_.arcs_from(graph_.arcs[first].to)) {
      const std::uint64_t pair = pair_of(class_of_arc(projection, first), class_of_arc(projection, second));
      if (projection.pair_tasks.emplace(pair, projection.pairs.size()).second)
        projection.pairs.push_back(pair);
    }
  }
}

std::uint32_t Tasks::class_of_arc(const Projection& projection, ArcId arc) const {
  return projection.variables.empty() ? arc - starts_ : projection.arc_classes[arc];
}

TaskId Tasks::task_of(const Projection& projection, Move move) const {
  if (projection.kind == Projection::Kind::states) {
    const StateId state = graph_.arcs[move.arc].to;
    return projection.variables.empty() ? state - 1 : projection.state_classes[state];
  }
  if (move.arc < starts_) return none;
  if (projection.kind == Projection::Kind::transitions) return class_of_arc(projection, move.arc);
  const ArcId before = move.from - 1;
  if (before < starts_) return none;
  return projection.pair_tasks.at(
      pair_of(class_of_arc(projection, before), class_of_arc(projection, move.arc)));
}

std::string Tasks::name_of_states(const Projection& projection, std::uint32_t state_class) const {
  if (projection.variables.empty()) return to_text(graph_.values_of(state_class + 1));
  Values values;
  for (std::size_t index = 0; index < projection.variables.size(); ++index) {
    const Variable& variable = graph_.machine.variables[projection.variables[index]];
    values[variable.name] = variable.domain.at(projection.tuples[state_class][index]).to_text();
  }
  return to_text(values);
}

std::string Tasks::name_of_arcs(const Projection& projection, std::uint32_t arc_class, bool whole) const {
  const bool is_projected = !projection.variables.empty();
  const ArcId arc = is_projected ? projection.examples[arc_class] : arc_class + starts_;
  const StateId from = graph_.arcs[arc].from;
  std::string name = graph_.stimulus_of(arc).event.widget();
  if (graph_.label_of(arc).is_fork) name += std::format(" with the outcome {}", graph_.outcome_name(arc));
  if (whole)
    name += " from " + name_of_states(projection, is_projected ? projection.state_classes[from] : from - 1);
  // States of one class may lead to different classes.
  const StateId to = graph_.arcs[arc].to;
  if (is_projected && projection.state_classes[to] != projection.state_classes[from])
    name += " to " + name_of_states(projection, projection.state_classes[to]);
  return name;
}

std::string Tasks::name_of(TaskId task) const {
  if (task < graph_.machine.marks.size()) return graph_.machine.marks[task].name;
  const Projection& projection = std::ranges::upper_bound(projections_, task, {}, &Projection::first)[-1];
  const std::uint32_t index = task - projection.first;
  if (projection.kind == Projection::Kind::states) return name_of_states(projection, index);
  if (projection.kind == Projection::Kind::transitions) return name_of_arcs(projection, index, true);
  return name_of_arcs(projection, projection.pairs[index] >> 32, true) + ", then " +
         name_of_arcs(projection, static_cast<std::uint32_t>(projection.pairs[index]), false);
}

}  // namespace dart::model

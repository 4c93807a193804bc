#include "engine/model/languages/diagram_scripts.h"

#include <algorithm>
#include <cctype>

#include "engine/support/text.h"

namespace dart::model {

DiagramScripts::Script DiagramScripts::add(Source source, const std::string& prefix) {
  const std::string global = "global.";
  const std::string& own_prefix = source.text.find(global) == std::string::npos ? prefix : global;
  replace_all(source.text, global, "");
  Space& space = spaces_[own_prefix];
  for (const std::string& name : names_in(source.text)) {
    const bool is_number = std::isdigit(static_cast<unsigned char>(name.front())) != 0;
    if (is_number || space.interpreter.has(name) || !space.variables.emplace(name, variables_.size()).second)
      continue;
    const bool is_taken = std::ranges::count(variables_, own_prefix + name, &Variable::name) > 0;
    variables_.push_back({own_prefix + name + (is_taken ? "_" : ""), {}, VariableKind::hidden});
  }
  return {&space, &space.interpreter.compile(std::move(source), Interpreter::Form::lenient)};
}

void DiagramScripts::load(Space& space, Cells state) {
  for (const auto& [name, index] : space.variables)
    space.interpreter.set(name, variables_[index].domain.at(state[index]));
}

bool DiagramScripts::holds(Script guard, Cells state) {
  if (guard.code == nullptr) return true;
  load(*guard.space, state);
  return guard.space->interpreter.is_truthy(*guard.code);
}

void DiagramScripts::run(const std::vector<Script>& actions, std::vector<Cell>& state) {
  for (const auto [space, code] : actions) {
    load(*space, state);
    space->interpreter.is_truthy(*code);
    for (const auto& [name, index] : space->variables)
      state[index] = *variables_[index].domain.cell_for(space->interpreter.get(name));
  }
}

}  // namespace dart::model

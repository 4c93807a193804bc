#include "engine/model/machine/scope.h"

#include <format>

namespace dart::model {

std::string_view family_of(std::string_view variable) { return variable.substr(0, variable.find('.')); }

Scope::Scope(const std::vector<Variable>& variables, const std::vector<Source>& definitions)
    : variables_(variables) {
  for (const Variable& variable : variables) interpreter.declare(variable.name);
  for (const Variable& variable : variables) {
    // So that assigning to a member which is no variable is an error.
    if (const std::string_view family = family_of(variable.name); family != variable.name)
      interpreter.run(
          interpreter.compile({std::format("Object.seal({});", family)}, Interpreter::Form::local));
  }
  for (const Source& definition : definitions) {
    interpreter.run(interpreter.compile(definition, Interpreter::Form::strict));
    in_definitions_.merge(names_in(definition.text));
  }
}

std::vector<std::size_t> Scope::used_by(std::string_view script) const {
  std::set<std::string> names = names_in(script);
  if (script.find('(') != std::string_view::npos)
    names.insert(in_definitions_.begin(), in_definitions_.end());
  std::vector<std::size_t> used;
  for (std::size_t index = 0; index < variables_.size(); ++index) {
    if (names.contains(std::string(family_of(variables_[index].name)))) used.push_back(index);
  }
  return used;
}

void Scope::load(const std::vector<std::size_t>& used, Cells state) {
  for (const std::size_t index : used)
    interpreter.set(variables_[index].name, variables_[index].domain.at(state[index]));
}

}  // namespace dart::model

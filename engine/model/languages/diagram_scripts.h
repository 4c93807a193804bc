#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/model/machine/interpreter.h"
#include "engine/model/machine/machine.h"

namespace dart::model {

// The guards and actions of diagrams. Each diagram has variables of its own, but a script that says `global.`
// runs wholly among those that all share. Nothing declares them, so every name in a script becomes a
// variable, and those that are never assigned stay undefined.
class DiagramScripts {
  struct Space;

 public:
  struct Script {
    Space* space = nullptr;
    const Interpreter::Script* code = nullptr;
  };

  explicit DiagramScripts(std::vector<Variable>& variables) : variables_(variables) {}

  // `prefix` goes before the names of that diagram's variables, to tell them from another's.
  Script add(Source source, const std::string& prefix);

  bool holds(Script guard, Cells state);
  void run(const std::vector<Script>& actions, std::vector<Cell>& state);

 private:
  struct Space {
    Interpreter interpreter;
    std::map<std::string, std::size_t> variables;
  };

  void load(Space& space, Cells state);

  std::vector<Variable>& variables_;
  std::map<std::string, Space> spaces_;
};

}  // namespace dart::model

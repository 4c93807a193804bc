#pragma once

#include <set>
#include <vector>

#include "engine/model/machine/interpreter.h"
#include "engine/model/machine/machine.h"

namespace dart::model {

// An interpreter whose globals are a machine's variables. Only those that a script names are copied for it.
class Scope {
 public:
  Scope(const std::vector<Variable>& variables, const std::vector<Source>& definitions);

  // The indices of the variables that the script may read or write.
  [[nodiscard]] std::vector<std::size_t> used_by(std::string_view script) const;
  void load(const std::vector<std::size_t>& used, Cells state);

  Interpreter interpreter;

 private:
  const std::vector<Variable>& variables_;
  std::set<std::string> in_definitions_;
};

// `kind` for `kind.a`.
std::string_view family_of(std::string_view variable);

}  // namespace dart::model

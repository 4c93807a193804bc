#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/machine/interpreter.h"
#include "engine/oracle/difference.h"
#include "engine/suite/prediction.h"

namespace dart::model {

// By variable: an expression of `expected` and `observed` that takes the place of equality.
using Checks = std::map<std::string, Source>;

// Says which of a step's allowed outcomes was observed.
class Judge {
 public:
  struct Verdict {
    std::uint32_t outcome = 0;            // the nearest, if none matches
    std::vector<Difference> differences;  // from that one
  };

  Judge(const ModelOutline& outline, const Checks& checks);

  // Throws if what was observed lacks a variable, or has one that the model does not.
  Verdict judge(const AllowedOutcomes& allowed, const Values& before, const Values& observed);

 private:
  void check_names(const Values& observed) const;
  std::vector<Difference> compare(const Values& expected, const Values& observed);

  std::map<std::string, VariableKind> kinds_;
  std::optional<Interpreter> interpreter_;
  std::map<std::string, const Interpreter::Script*> checks_;
};

// What it looks like when the interface itself says that a step went wrong.
Difference complaint(Event event, std::string text);

}  // namespace dart::model

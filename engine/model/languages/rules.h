#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/model/machine/machine.h"

// dart-ci's own modelling language: variables with ranges, start states, and stimuli with guards and effects.
namespace dart::model {

struct Rules {
  struct Outcome {
    std::string name;
    Source guard;            // on the state before the stimulus
    bool otherwise = false;  // it is allowed only if no other is
    Source effect;
  };
  struct Rule {
    std::string name;
    std::string place;
    std::vector<Variable> parameters;
    Source guard;
    Source effect;                  // comes before the outcome's own
    std::vector<Outcome> outcomes;  // empty if there is only the effect
  };
  struct Start {
    std::string name;  // empty if it is the only one
    std::vector<Cell> cells;
  };

  std::string name;
  std::vector<Variable> variables;
  std::vector<Variable> outputs;
  std::vector<Start> starts;
  std::vector<Rule> rules;
};

// Throws if a script is not JavaScript.
std::unique_ptr<Machine> compile(Rules rules, const std::vector<Source>& definitions);

}  // namespace dart::model

#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/model/machine/datum.h"
#include "engine/model/machine/directives.h"
#include "engine/suite/prediction.h"

namespace dart::model {

struct Variable {
  std::string name;
  Domain domain;
  VariableKind kind = VariableKind::state;
};

// Something that the model itself names and a directive can ask for: a stimulus, an edge, a requirement.
struct Mark {
  std::string group;  // "edges"
  std::string name;
};

// With its arguments. A start is one too.
struct Stimulus {
  Event event;
  std::vector<Call> calls;
  std::vector<TaskId> marks;  // those that applying it covers
  double weight = 0;          // its chance in a weighted walk; those with none share the rest
};

// What a stimulus does besides changing the state.
struct Reply {
  std::string outcome;
  Values outputs;

  auto operator<=>(const Reply&) const = default;
};

using Cells = std::span<const Cell>;

// The intermediate state machine, which each modelling language compiles to.
class Machine {
 public:
  using Visit = std::function<void(std::uint32_t stimulus, std::uint32_t reply, Cells state)>;

  virtual ~Machine() = default;

  // Each lists the outcomes of one stimulus together, and throws if the model goes wrong.
  virtual void for_each_start(const Visit& visit) = 0;
  virtual void for_each_successor(Cells state, const Visit& visit) = 0;

  std::string name;
  std::vector<Variable> variables;  // a state has a cell for each
  std::vector<Variable> outputs;
  std::vector<Stimulus> stimuli;
  std::vector<Reply> replies{1};  // the first says nothing
  std::vector<Mark> marks;        // those of a group are together; a mark's index is its task
  std::vector<Phase> phases;      // how the model itself asks to be covered, if it does
  std::vector<std::string> notes;
  bool may_be_endless = false;  // its variables have no ranges
};

// An event for a stimulus of any name.
Event stimulus_event(std::string name);

}  // namespace dart::model

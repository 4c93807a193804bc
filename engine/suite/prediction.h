#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/suite/suite.h"

// What a suite holds if it comes from a behavioural model. It is enough to run, judge and report the tests
// without the model.
namespace dart {

// By variable.
using Values = std::map<std::string, std::string>;

// One thing that a directive wants covered: a state, a transition, a requirement...
using TaskId = std::uint32_t;

// One of the states that a step may lead to.
struct AllowedOutcome {
  std::string name;             // empty if it is the only one
  Values changes;               // the other variables keep their values
  std::vector<Values> outputs;  // any one of these will do; empty if the step has no outputs
};

using AllowedOutcomes = std::vector<AllowedOutcome>;

struct Prediction {
  // The step covers the task if it has that outcome.
  struct Claim {
    std::uint32_t outcome = 0;
    TaskId task = 0;
  };

  std::shared_ptr<const AllowedOutcomes> allowed;
  std::vector<Claim> claims;
  std::vector<std::uint32_t> happened;  // in a trace: the outcomes that it had, unless it failed
};

// What the testing interface is asked to do.
struct Call {
  std::string name;
  std::vector<std::pair<std::string, std::string>> arguments;  // each after its parameter's name
};

inline constexpr std::string_view start_call = "start";

enum class VariableKind {
  state,
  hidden,  // compared only if the interface observes it
  output,  // belongs to one step, and is compared only if that step sets it
};

inline constexpr auto variable_kind_names = std::to_array<std::string_view>({"state", "hidden", "output"});
constexpr std::span<const std::string_view> names_of(VariableKind /*unused*/) { return variable_kind_names; }

struct ModelOutline {
  struct Variable {
    std::string name;
    VariableKind kind = VariableKind::state;
    std::string range;
  };
  // Its tasks are numbered from `first`.
  struct Directive {
    std::string name;
    TaskId first = 0;
    std::uint32_t tasks = 0;
    std::uint32_t uncoverable = 0;
  };
  struct Gap {
    std::string task;
    std::string reason;
  };
  // Its ends are named as `node_name` does. One that starts a test has no `from`.
  struct Arrow {
    std::string from;
    std::string to;
    std::string stimulus;

    auto operator<=>(const Arrow&) const = default;
  };

  std::string name;
  std::vector<std::string> files;  // relative to the output folder
  std::string digest;              // of the states, transitions and tasks
  std::uint64_t states = 0;
  std::uint64_t transitions = 0;
  std::vector<std::string> notes;
  std::vector<Variable> variables;
  std::map<Event, std::vector<Call>> stimuli;
  std::vector<Directive> directives;
  std::map<TaskId, Gap> gaps;      // the first of each directive's tasks that are not covered
  std::vector<std::string> drawn;  // the variables that tell the nodes of the picture apart
  std::vector<Arrow> arrows;

  [[nodiscard]] const std::vector<Call>& calls_of(Event event) const;
  // The values of the drawn variables.
  [[nodiscard]] std::string node_name(const Values& state) const;
  // The stimulus without its arguments.
  [[nodiscard]] std::string arrow_name(Event event) const;
};

// The step after one with several outcomes names the one that it follows: `do collect "after heads"`.
Event following(Event stimulus, std::string_view outcome);
Event stimulus_of(Event event);
std::string_view outcome_followed_by(Event event);

// The index of the outcome that the event follows. Throws if there is none of that name.
std::uint32_t outcome_before(Event event, const AllowedOutcomes& before);

// The state after an outcome.
Values with_changes(Values state, const Values& changes);

// The state that the model is in before the step, given the one that it was in before the step's parent.
Values state_before(const Suite& suite, StepIndex step, Values before_parent);

// "a=1, b=2".
std::string to_text(const Values& values);

// To the executor and in a trace, each variable is a widget with a value.
State as_widgets(const Values& values);
Values values_of(std::span<const WidgetPtr> widgets);

}  // namespace dart

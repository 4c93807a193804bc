#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/subject/subject.h"
#include "engine/suite/suite.h"

namespace dart {

// What a step was seen to do. Judging it is a separate matter.
struct Observation {
  ChangePtr change;  // null unless it was performed without a fatal fault
  std::shared_ptr<const Fault> fault;
  std::shared_ptr<const std::string> obstacle;
  float seconds = 0;
  bool from_snapshot = false;

  [[nodiscard]] bool was_tried() const { return change || fault || obstacle; }
  [[nodiscard]] bool has_fatal_fault() const { return fault && !change && !obstacle; }
  [[nodiscard]] bool goes_on() const { return change && !change->exits(); }
};

// By step index.
using Observations = std::vector<Observation>;

Observation observation_of(const State& before, const Outcome& outcome);

// The state after a step that was performed.
State state_after(const Suite& suite, const Observations& seen, StepIndex step);

// Every widget that was observed, as it first appeared.
State collect_widgets(const Observations& seen);

// Makes the step, and every step after it, untried again.
void forget(const Suite& suite, StepIndex step, Observations& seen);

// The observations of `from` for the steps of `to`.
Observations carry_over(const Suite& from, const Observations& seen, const Suite& to);

}  // namespace dart

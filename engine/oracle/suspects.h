#pragma once

#include <unordered_map>

#include "engine/oracle/causes.h"

namespace dart {

struct Culprit {
  Event event;
  // If it is given, the cause is shared only with the differences of that property, and not with all of the
  // event's.
  const Difference* matter = nullptr;
};

// Finds the event that made a difference, which may be earlier than the step that shows it.
//
// A wrong guess that joins two causes would let one be approved unseen with the other. So an earlier event is
// blamed only on evidence, and in doubt a difference is put down to its own step.
class Suspects {
 public:
  Suspects(const Suite& suite, const GuiModel& gui, const Changes& actual,
           const std::map<StepIndex, Symptom>& symptoms);

  [[nodiscard]] Culprit culprit_for(StepIndex step) const;

 private:
  [[nodiscard]] bool works_on_wrong_data(StepIndex step, StepIndex earlier) const;
  [[nodiscard]] bool does_right_in_wrong_state(StepIndex step) const;
  [[nodiscard]] Event what_tells_apart(StepIndex step, const std::vector<StepIndex>& peers) const;

  const Suite& suite_;
  const GuiModel& gui_;
  const Changes& actual_;
  Changes expected_;
  const std::map<StepIndex, Symptom>& symptoms_;
  std::unordered_map<Event, std::vector<StepIndex>> judged_;  // the steps that plainly passed or failed
};

}  // namespace dart

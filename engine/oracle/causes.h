#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/gui/gui_model.h"
#include "engine/oracle/comparison.h"
#include "engine/trace/finding.h"

// One cause, one finding.
//
// Faults are one cause if their stacks are alike. Differences are one cause if they are the same differences,
// or are about the same property after the same event, or have the same culprit (see suspects.h).
namespace dart {

// What is wrong at one step. A fault outweighs differences, and those an obstacle.
struct Symptom {
  std::shared_ptr<const Fault> fault;
  std::vector<Difference> differences;
  std::string obstacle;
  bool repeats = true;
};

// The start of a fault's signature: its signal, the class of its exception, or "hang".
std::string get_fault_class(const Fault& fault);

struct Cause {
  Finding finding;
  std::vector<StepIndex> steps;  // the shortest first
};

// `suite` has the recorded changes.
std::vector<Cause> group_by_cause(const Suite& suite, const GuiModel& gui, const Changes& actual,
                                  const std::map<StepIndex, Symptom>& symptoms);

// What stays the same about a fault from one build to the next.
std::string signature_of(const Fault& fault, Event event);

}  // namespace dart

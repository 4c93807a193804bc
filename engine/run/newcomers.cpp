#include "engine/run/newcomers.h"

#include <algorithm>

#include "engine/guidance/recordings.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"

namespace dart {
namespace {

// A suite that is being recorded has nothing to be new to.
bool has_expectations(const Suite& suite) {
  return std::ranges::any_of(suite[Suite::root].children,
                             [&](StepIndex start) { return suite[start].change != nullptr; });
}

}  // namespace

std::optional<Baseline> with_newcomers(const Baseline& baseline, const TestSettings& settings) {
  if (baseline.gui.events.empty() || !has_expectations(baseline.suite)) return std::nullopt;
  Suite wanted;
  add_starts_and_recordings(settings, baseline.gui.renames, wanted);
  for (StepIndex step = 1; step < wanted.size(); ++step) {
    const auto stored = baseline.suite.find(wanted[step].id);
    if (stored && (baseline.suite[*stored].is_test() || !wanted[step].is_test())) continue;
    Baseline extended = baseline;
    add_starts_and_recordings(settings, baseline.gui.renames, extended.suite);
    return extended;
  }
  return std::nullopt;
}

std::vector<StepIndex> newcomers_in(const Evidence& evidence) {
  const Suite& suite = evidence.suite;
  std::vector<StepIndex> steps;
  for (StepIndex step = 1; step < suite.size() && has_expectations(suite); ++step) {
    const bool has_worked = evidence.first[step].change &&
                            (step >= evidence.second.size() || !evidence.second[step].has_fatal_fault());
    if (!suite[step].change && has_worked &&
        (suite[step].parent == Suite::root || suite[step].purpose == Purpose::spied))
      steps.push_back(step);
  }
  return steps;
}

Cause cause_for_newcomer(const Suite& suite, StepIndex step) {
  const std::string what = suite[step].parent == Suite::root
                               ? "the scenario " + suite[step].event.widget()
                               : "the recorded test of " + counted(suite[step].length, "event");
  return {
      {.id = hexadecimal(suite[step].id, 6), .headline = what + " is not in the baseline yet", .step = step},
      {step}};
}

}  // namespace dart

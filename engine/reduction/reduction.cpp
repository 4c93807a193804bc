#include "engine/reduction/reduction.h"

#include "engine/reduction/strategies.h"

namespace dart {
namespace {

Redundancy redundancy_by(Strategy strategy, const Baseline& baseline, const StepFootprints& footprints) {
  if (strategy == Strategy::containment) return by_containment(baseline.suite, footprints);
  if (strategy == Strategy::call_stacks) return by_call_stacks(baseline.suite, footprints);
  return by_behaviour(baseline, footprints);
}

}  // namespace

StandIns reduce(const Baseline& baseline, const Footprints& footprints, Strategy strategy) {
  const Suite& suite = baseline.suite;
  StepFootprints by_step(suite.size());
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const StepIndex parent = suite[step].parent;
    if (parent == Suite::root || by_step[parent] != nullptr) by_step[step] = footprints.of(suite[step].id);
  }
  Redundancy redundancy = redundancy_by(strategy, baseline, by_step);
  for (const KnownFailure& known : baseline.known_failures) {
    if (const auto step = suite.find(known.step)) redundancy[*step] = Suite::root;
  }
  const Selection kept = select_tests(suite, [&](StepIndex step) { return redundancy[step] == Suite::root; });
  StandIns stand_ins;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (kept[step] || !suite[step].is_test()) continue;
    StepIndex stand_in = redundancy[step];
    while (!kept[stand_in]) stand_in = redundancy[stand_in];
    stand_ins[suite[step].id] = suite[stand_in].id;
  }
  return stand_ins;
}

Selection reduced_selection(const Baseline& baseline) {
  return select_tests(baseline.suite, [&](StepIndex step) {
    const auto dropped = baseline.stand_ins.find(baseline.suite[step].id);
    return dropped == baseline.stand_ins.end() || !baseline.suite.find(dropped->second);
  });
}

}  // namespace dart

#include "engine/run/steadiness.h"

#include <algorithm>

namespace dart {
namespace {

// In steps, from the one that does the damage to the one at which it shows.
constexpr std::size_t reach_of_corruption = 12;
constexpr int further_observations = 8;
constexpr std::size_t most_tests_observed_further = 100;

std::vector<StepIndex> unsteady_steps(const Evidence& evidence, const Observations& again,
                                      const Standard& standard) {
  std::vector<StepIndex> steps;
  compare_steps(evidence.suite, evidence.changes(evidence.first), evidence.changes(again), standard,
                [&](const StepComparison& at) { steps.push_back(at.step); });
  for (StepIndex step = 1; step < again.size(); ++step) {
    if (evidence.first[step].change && again[step].was_tried() && !again[step].change) steps.push_back(step);
  }
  return steps;
}

Standard mask_core_variation(Evidence evidence, const Selection& core) {
  evidence.narrow(core);
  evidence.standard.masks.append_range(widen_masks(evidence.variation()));
  return std::move(evidence.standard);
}

Selection own_steps_of(const std::vector<Mask>& masks, const Suite& suite, const GuiModel& gui) {
  Selection own(suite.size());
  for (const Mask& mask : masks) {
    Sequence sequence = gui.find(mask.after) != nullptr ? gui.find(mask.after)->reach : Sequence();
    sequence.push_back(mask.after);
    if (const auto step = suite.find(sequence)) select_with_ancestors(suite, *step, own);
  }
  return own;
}

// A sample of the tests in which a mask holds. Only those that ran from snapshots are quick enough.
Selection tests_under(const std::vector<Mask>& masks, const Evidence& evidence) {
  const Suite& suite = evidence.suite;
  std::vector<bool> is_under(suite.size());
  std::vector<StepIndex> tests;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    is_under[step] =
        is_under[suite[step].parent] || std::ranges::count(masks, suite[step].event, &Mask::after) > 0;
    const Observation& seen = evidence.first[step];
    if (is_under[step] && suite[step].is_test() && seen.change && seen.from_snapshot) tests.push_back(step);
  }
  std::ranges::sort(tests, {}, [&](StepIndex step) { return suite[step].id; });
  tests.resize(std::min(tests.size(), most_tests_observed_further));
  Selection sample(suite.size());
  for (const StepIndex test : tests) select_with_ancestors(suite, test, sample);
  return sample;
}

}  // namespace

Selection core_steps(const Suite& suite, const GuiModel& gui) {
  Selection core(suite.size());
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (suite[step].purpose == Purpose::matrix || suite[step].purpose == Purpose::spied)
      select_with_ancestors(suite, step, core);
  }
  for (const auto& [event, known] : gui.events) {
    const auto context = suite.find(known.reach);
    if (const auto step = context ? suite.find(*context, event) : std::nullopt)
      select_with_ancestors(suite, *step, core);
  }
  return core;
}

void mark_path_dependent_tests(Executor& executor, Evidence& evidence, const GuiModel& gui) {
  Suite& suite = evidence.suite;
  const Selection core = core_steps(suite, gui);
  const Standard standard = mask_core_variation(evidence, core);
  Selection affected(suite.size());
  for (const StepIndex step : unsteady_steps(evidence, evidence.second, standard))
    affected[step] = !core[step];
  for (StepIndex step = 1; step < suite.size(); ++step)
    affected[step] = affected[step] || affected[suite[step].parent];

  Conditions conditions = executor.workers().conditions();
  conditions.has_random_paths = false;
  executor.workers().reset(conditions);
  if (!std::ranges::contains(affected, true)) return;
  Observations again;
  executor.announce("Observing with fixed paths", suite, affected, again);
  executor.observe(suite, affected, again);
  for (StepIndex step = 1; step < suite.size(); ++step) {
    // A crash stays a finding.
    if (!affected[step] || evidence.second[step].fault) continue;
    evidence.second[step] = again[step];
    if (suite[step].is_test() && again[step].change) suite[step].purpose = Purpose::fixed_paths;
  }
}

std::size_t drop_unsteady_branches(Executor& executor, Evidence& evidence, const GuiModel& gui) {
  const Suite& suite = evidence.suite;
  const Conditions conditions = executor.workers().conditions();
  const Selection core = core_steps(suite, gui);
  const Standard standard = mask_core_variation(evidence, core);

  // The step that is that far back, but no further than where its branch leaves the core.
  const auto back_from = [&](StepIndex step, std::size_t distance) {
    for (; distance > 0 && !core[suite[step].parent]; --distance) step = suite[step].parent;
    return step;
  };
  Selection kept(suite.size(), true);
  std::set<StepIndex> tainted;
  const auto drop_what_varies = [&](const Observations& again, std::size_t distance) {
    for (const StepIndex step : unsteady_steps(evidence, again, standard)) {
      if (core[step]) continue;
      kept[back_from(step, distance)] = false;
      tainted.insert(back_from(step, suite.size()));
    }
    for (StepIndex step = 1; step < suite.size(); ++step) kept[step] = kept[step] && kept[suite[step].parent];
  };
  drop_what_varies(evidence.second, reach_of_corruption);
  for (int round = 0; round < 2 && !tainted.empty(); ++round) {
    const Selection rest = select_tests(suite, [&](StepIndex step) {
      return kept[step] && evidence.first[step].change && tainted.contains(back_from(step, suite.size()));
    });
    Observations again;
    executor.workers().reset(conditions);
    executor.announce("Checking unsteady branches", suite, rest, again);
    executor.observe(suite, rest, again);
    drop_what_varies(again, suite.size());
  }

  const std::size_t tests = suite.test_count();
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const bool has_fault = evidence.first[step].fault || evidence.second[step].fault;
    if (!kept[step]) evidence.suite[step].purpose = has_fault ? Purpose::finding : Purpose::none;
  }
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (suite[step].purpose == Purpose::finding) select_with_ancestors(suite, step, kept);
  }
  evidence.narrow(kept);
  return tests - evidence.suite.test_count();
}

std::vector<Mask> learn_masks(Executor& executor, const Evidence& evidence, const GuiModel& gui,
                              const RoundListener& on_round) {
  Evidence of_core = evidence;
  of_core.narrow(core_steps(evidence.suite, gui));
  std::vector<Mask> masks = of_core.variation();
  if (masks.empty()) return masks;

  for (const bool cold : {true, false}) {
    Evidence sample = evidence;
    sample.narrow(cold ? own_steps_of(masks, evidence.suite, gui) : tests_under(masks, evidence));
    executor.progress().begin("Learning what varies", further_observations * (sample.suite.size() - 1));
    for (int round = 0; round < further_observations; ++round) {
      executor.workers().reset({.cold = cold, .has_random_paths = true});
      sample.second.clear();
      executor.observe_all(sample.suite, sample.second);
      on_round(sample.suite, sample.second);
      sample.standard.masks = masks;
      std::ranges::copy(sample.variation(), std::back_inserter(masks));
    }
  }
  // The steps outside the core may write the same values by other events.
  Evidence whole = evidence;
  whole.standard.masks = masks;
  masks.append_range(whole.variation());
  return merge_masks(std::move(masks));
}

}  // namespace dart

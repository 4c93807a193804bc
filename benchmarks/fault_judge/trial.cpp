#include "benchmarks/fault_judge/trial.h"

#include <algorithm>
#include <array>

#include "benchmarks/fault_judge/rig.h"
#include "engine/support/error.h"
#include "engine/support/names.h"

namespace dart::study {
namespace {

struct Oracle {
  Level level;
  bool geometry = false;

  [[nodiscard]] std::string_view name() const { return geometry ? "geometry" : name_of(level); }
  bool operator==(const Oracle&) const = default;
};

constexpr Oracle usual{Level::complete_visible};
constexpr std::array oracles{Oracle{Level::complete}, usual, Oracle{Level::active_window},
                             Oracle{Level::widget}, Oracle{usual.level, true}};
constexpr int most_hangs = 2;
constexpr int most_crashes = 40;

std::map<StepIndex, std::string> symptoms_in(const Observations& seen, const Survey& survey, Oracle oracle) {
  const Suite& suite = survey.tests.suite;
  std::map<StepIndex, std::string> symptoms;
  Changes actual(suite.size());
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (!suite[step].change) continue;
    actual[step] = seen[step].change;
    if (seen[step].fault) symptoms[step] = seen[step].fault->summary;
    if (seen[step].obstacle) symptoms[step] = *seen[step].obstacle;
  }
  Standard standard{oracle.level, {}, survey.masks};
  if (!oracle.geometry) standard.unrecorded = {Property::geometry};
  compare_steps(suite, recorded_changes(suite), actual, standard,
                [&](const StepComparison& at) { symptoms.try_emplace(at.step, describe(at.all.front())); });
  return symptoms;
}

Selection at_or_after(const std::map<StepIndex, std::string>& symptoms, const Suite& suite) {
  Selection found(suite.size());
  for (StepIndex step = 1; step < suite.size(); ++step)
    found[step] = found[suite[step].parent] || symptoms.contains(step);
  return found;
}

int count_faults(const Observations& seen, bool hangs) {
  return static_cast<int>(std::ranges::count_if(seen, [&](const Observation& observation) {
    return observation.fault && (observation.fault->kind == Fault::Kind::hang) == hangs;
  }));
}

// The short tests come first. Once every oracle has found the mutant, a test that has failed need not go on.
Observations observe_tests(Rig& rig, const Survey& survey, Selection wanted, Trial& trial) {
  const Suite& suite = survey.tests.suite;
  Observations seen(suite.size());
  rig.brake.is_on = [&] {
    return trial.cut_short =
               count_faults(seen, true) >= most_hangs || count_faults(seen, false) >= most_crashes;
  };
  for (const int longest : {0, 1, 2, Executor::beyond_the_matrix}) {
    rig.executor.observe(suite,
                         select_tests(suite,
                                      [&](StepIndex step) {
                                        const int length = suite[step].purpose == Purpose::matrix
                                                               ? suite[step].length
                                                               : Executor::beyond_the_matrix;
                                        return wanted[step] && suite[step].change && length <= longest;
                                      }),
                         seen);
    if (std::ranges::any_of(oracles,
                            [&](Oracle oracle) { return symptoms_in(seen, survey, oracle).empty(); }))
      continue;
    const Selection found = at_or_after(symptoms_in(seen, survey, usual), suite);
    for (StepIndex step = 1; step < suite.size(); ++step) wanted[step] = wanted[step] && !found[step];
  }
  rig.brake.release();
  return seen;
}

// As in a run, a finding counts only if a cold start shows it too.
bool is_confirmed(Rig& rig, const Survey& survey, const std::set<StepIndex>& finders, Oracle oracle,
                  Observations& cold) {
  constexpr int most_tries = 3;
  auto finder = finders.begin();
  for (int tries = 0; tries < most_tries && finder != finders.end(); ++tries, ++finder) {
    Selection one;
    select_with_ancestors(survey.tests.suite, *finder, one);
    rig.executor.observe(survey.tests.suite, one, cold);
    if (!symptoms_in(cold, survey, oracle).empty()) return true;
  }
  return false;
}

bool crashes_when_clicked(Rig& rig, const Reach& clicks, const Line& line) {
  Observations seen;
  const auto has_failed = [&] { return count_faults(seen, false) + count_faults(seen, true) > 0; };
  rig.brake.is_on = has_failed;
  rig.executor.observe(clicks.suite, clicks.after(line), seen);
  rig.brake.release();
  return has_failed();
}

}  // namespace

Trial try_mutant(const Configuration& configuration, const Renames& renames, const Survey& survey,
                 const Line& line, bool with_clicks) {
  const Suite& suite = survey.tests.suite;
  Trial trial;
  try {
    Rig rig(configuration, renames);
    const Observations seen = observe_tests(rig, survey, survey.tests.after(line), trial);
    if (with_clicks) trial.crashes_when_clicked = crashes_when_clicked(rig, survey.clicks, line);
    rig.workers.reset({.cold = true, .renames = renames});
    Observations cold;
    for (const Oracle oracle : oracles) {
      const auto symptoms = symptoms_in(seen, survey, oracle);
      const Selection found = at_or_after(symptoms, suite);
      std::set<StepIndex>& finders = trial.finders[oracle.name()];
      for (const auto& [step, symptom] : symptoms) {
        if (!found[suite[step].parent]) finders.insert(step);
      }
      if (!is_confirmed(rig, survey, finders, oracle, cold)) finders.clear();
      if (oracle == usual && !finders.empty()) trial.symptom = symptoms.at(*finders.begin());
    }
  } catch (const Error& error) {
    // A run would exit with 2: the program shows no window.
    for (const Oracle oracle : oracles) trial.finders[oracle.name()] = {suite[Suite::root].children.front()};
    trial.symptom = error.what();
    if (with_clicks) trial.crashes_when_clicked = true;
  }
  return trial;
}

}  // namespace dart::study

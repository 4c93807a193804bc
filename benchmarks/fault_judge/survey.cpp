#include "benchmarks/fault_judge/survey.h"

#include <algorithm>
#include <random>

#include "benchmarks/fault_judge/rig.h"
#include "engine/gui/verbs.h"
#include "engine/oracle/masking.h"
#include "platform/coverage/flow.h"
#include "platform/coverage/source_functions.h"

namespace dart::study {
namespace {

constexpr int steps_in_walk = 50;

void note_lines(StepIndex step, const CodeHits& hits, SourceFunctions& functions, Reach& reach) {
  std::map<std::uint32_t, CodeCounts> by_function;
  for (const CodeHit& hit : hits) {
    const auto holder = functions.holder_of(hit.counter);
    if (!holder) continue;
    const CompiledFunction& function = functions.all()[*holder];
    by_function.try_emplace(*holder, function.notes.layout.counters)
        .first->second[hit.counter - function.first_counter] += hit.count;
  }
  for (const auto& [index, counts] : by_function) {
    const FunctionNotes& function = functions.all()[index].notes;
    const std::vector<bool> executed = executed_blocks(function, solve_flow(function, counts));
    for (const BlockLines& block : function.lines) {
      if (!executed[block.block]) continue;
      for (const std::uint32_t line : block.lines) {
        std::vector<StepIndex>& steps = reach.steps[{block.file, line}];
        if (steps.empty() || steps.back() != step) steps.push_back(step);
      }
    }
  }
}

void click_at_random(Subject& subject, std::size_t steps, SourceFunctions& functions, Reach& reach) {
  const TestSettings clicks{.verbs = {Verb::click, Verb::menu, Verb::select}};
  std::mt19937 random(1);
  for (std::size_t taken = 0; taken < steps;) {
    subject.checkpoint();
    StepIndex step = Suite::root;
    Event event(Verb::start, std::string(default_scenario));
    for (int length = 0; length <= steps_in_walk; ++length, ++taken) {
      const Outcome outcome = subject.perform(event);
      if (outcome.fault || !outcome.obstacle.empty()) break;
      step = reach.suite.add(step, event);
      note_lines(step, outcome.hits, functions, reach);
      std::vector<OfferedEvent> offered = offered_events(outcome.state, clicks);
      std::erase_if(offered,
                    [](const OfferedEvent& one) { return one.standing != OfferedEvent::Standing::ready; });
      if (offered.empty()) break;
      event = offered[random() % offered.size()].event;
    }
    subject.go_back();
  }
}

Changes changes_of(const Observations& seen) {
  Changes changes;
  for (const Observation& observation : seen) changes.push_back(observation.change);
  return changes;
}

}  // namespace

Selection Reach::after(const Line& line) const {
  Selection selection(suite.size());
  if (!steps.contains(line)) return selection;
  for (const StepIndex step : steps.at(line)) selection[step] = true;
  for (StepIndex step = 1; step < suite.size(); ++step)
    selection[step] = selection[step] || selection[suite[step].parent];
  return selection;
}

Survey survey(const Configuration& configuration, const Baseline& baseline, bool with_clicks) {
  Rig rig(configuration, baseline.gui.renames);
  SourceFunctions functions(rig.counters, {configuration.application.project, configuration.coverage.build,
                                           configuration.coverage.sources});
  Survey survey{.tests = {baseline.suite}, .masks = baseline.masks};
  Suite& suite = survey.tests.suite;
  const Selection sound = select_tests(suite, [&](StepIndex step) { return suite[step].change != nullptr; });
  Observations first;
  Observations second;
  rig.executor.observe(suite, sound, first);
  rig.executor.listen(
      [&](StepId id, const CodeHits& hits) { note_lines(*suite.find(id), hits, functions, survey.tests); });
  rig.workers.reset(rig.workers.conditions());
  rig.executor.observe(suite, sound, second);
  for (StepIndex step = 1; step < suite.size(); ++step)
    suite[step].change = second[step].change ? first[step].change : nullptr;
  std::ranges::copy(
      masks_between(suite, changes_of(first), changes_of(second), {Level::complete, {}, baseline.masks}),
      std::back_inserter(survey.masks));

  for (const CompiledFunction& function : functions.all()) {
    for (const BlockLines& block : function.notes.lines) {
      for (const std::uint32_t line : block.lines) survey.tests.steps[{block.file, line}];
    }
  }
  if (with_clicks) {
    rig.workers.run(1, [&](Subject& subject, std::size_t) {
      click_at_random(subject, suite.size(), functions, survey.clicks);
    });
  }
  return survey;
}

}  // namespace dart::study

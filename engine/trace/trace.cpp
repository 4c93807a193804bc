#include "engine/trace/trace.h"

#include "engine/gui/path.h"

namespace dart {

bool has_tested(const Trace& trace) {
  for (StepIndex step = 1; step < trace.suite.size(); ++step) {
    if (trace.suite[step].parent != Suite::root && trace.suite[step].is_test() && trace.suite[step].change)
      return true;
  }
  return false;
}

bool stands_for_its_fault(const Trace& trace, StepIndex step) {
  const auto finding = trace.results[step].finding;
  const GuiEvent* known = trace.gui.find(trace.suite[step].event);
  const bool is_events_own = known != nullptr && trace.suite.find(known->reach) == trace.suite[step].parent;
  return finding && (trace.findings[*finding].step == step || is_events_own);
}

std::vector<StepIndex> reported_steps(const Trace& trace) {
  std::vector<StepIndex> steps;
  for (StepIndex step = 1; step < trace.suite.size(); ++step) {
    const Verdict verdict = trace.results[step].verdict;
    if (trace.suite[step].is_test() || verdict == Verdict::failed || verdict == Verdict::flaky) {
      steps.push_back(step);
    }
  }
  return steps;
}

std::string test_name(const Suite& suite, const GuiModel& gui, StepIndex step) {
  // A tour of a model may have thousands of steps.
  constexpr std::size_t longest_in_full = 8;
  const std::vector<StepIndex> path = suite.path_to(step);
  if (suite.model && path.size() > longest_in_full) {
    return suite[path[1]].event.id() + " > ... > " + suite[step].event.id() + " (" +
           std::to_string(path.size() - 1) + " steps, " + to_text(suite[step].id) + ")";
  }
  std::string name;
  Event previous;
  for (const StepIndex earlier : path) {
    const Event event = suite[earlier].event;
    const GuiEvent* known = gui.find(event);
    const bool previous_is_implied =
        (previous.verb() == Verb::start && previous.widget() == default_scenario) ||
        (known != nullptr && known->menu == previous);
    if (previous && !previous_is_implied) name += gui.describe(previous) + " > ";
    previous = event;
  }
  return name + gui.describe(previous);
}

std::string component_of(const Suite& suite, const GuiModel& gui, StepIndex step) {
  for (; step != Suite::root; step = suite[step].parent) {
    if (const GuiEvent* known = gui.find(suite[step].event)) return known->component;
  }
  return std::string(main_window);
}

bool fails(const Finding& finding, FailOn fail_on) {
  if (finding.standing == Finding::Standing::flaky) return fail_on == FailOn::flaky;
  return finding.standing == Finding::Standing::failing && (finding.is_fault() || fail_on != FailOn::crash);
}

}  // namespace dart

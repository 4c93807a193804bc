#include "reporters/html/site.h"

#include <algorithm>
#include <tuple>

#include "engine/gui/path.h"
#include "reporters/html/page.h"

namespace dart {

Site::Site(const Report& report)
    : report(report),
      trace(report.trace),
      is_plan(trace.suite.model && trace.provenance.empty()),
      event_results_(event_results(report)) {
  std::map<std::string, ComponentView> by_name;
  for (const auto& [name, window] : trace.gui.components) by_name[name].window = window;
  for (const auto& [event, known] : trace.gui.events) by_name[known.component].events.push_back(event);
  for (auto& [name, steps] : steps_by_component(trace)) by_name[name].tests = std::move(steps);

  for (auto& [name, component] : by_name) {
    component.name = name;
    std::ranges::sort(component.events, {}, [](Event event) { return std::tie(event.widget(), event.id()); });
    for (const StepIndex step : component.tests) {
      const TestOutcome outcome = outcome_of(report, step);
      component.tally.add(outcome);
      tally.add(outcome);
      component.seconds += trace.results[step].seconds;
    }
    components.insert(name == main_window ? components.begin() : components.end(), std::move(component));
  }
  for (std::size_t index = 0; index < components.size(); ++index) components[index].number = index + 1;
}

const std::string& Site::describe(Event event) const {
  const auto [entry, is_new] = descriptions_.try_emplace(event);
  if (is_new) entry->second = cell_text(trace.gui.describe(event));
  return entry->second;
}

EventResult Site::result_of(Event event) const {
  const auto found = event_results_.find(event);
  return found == event_results_.end() ? EventResult{} : found->second;
}

}  // namespace dart

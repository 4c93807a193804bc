#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "reporters/common/outcome.h"

namespace dart {

// A component, with what the run did in it.
struct ComponentView {
  std::string name;
  std::size_t number = 0;  // names its pages: its own name may be any text
  Component window;
  std::vector<Event> events;  // by widget
  std::vector<StepIndex> tests;
  Tally tally;
  double seconds = 0;
};

// The report, arranged once for all the pages.
class Site {
 public:
  explicit Site(const Report& report);

  // On one line, and short enough for a table.
  [[nodiscard]] const std::string& describe(Event event) const;
  [[nodiscard]] EventResult result_of(Event event) const;

  const Report& report;
  const Trace& trace;
  bool is_plan;                           // a model's suite that has not been run
  std::vector<ComponentView> components;  // Main first
  Tally tally;

 private:
  std::unordered_map<Event, EventResult> event_results_;
  mutable std::unordered_map<Event, std::string> descriptions_;
};

}  // namespace dart

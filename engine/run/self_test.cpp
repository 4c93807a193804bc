#include "engine/run/self_test.h"

#include <algorithm>
#include <format>

#include "engine/executor/observation.h"
#include "engine/gui/verbs.h"
#include "engine/support/error.h"
#include "engine/support/stopwatch.h"

namespace dart {
namespace {

constexpr std::size_t events_to_try = 4;

std::vector<Observation> try_each(Subject& subject, const Sequence& events, const State& start,
                                  std::string& cold_reason) {
  std::vector<Observation> seen;
  for (const Event event : events) {
    subject.checkpoint();
    const Outcome outcome = subject.perform(event);
    subject.go_back();
    seen.push_back(observation_of(start, outcome));
    if (!outcome.cold_reason.empty()) cold_reason = outcome.cold_reason;
  }
  return seen;
}

}  // namespace

SelfTest self_test(Subject& subject, const TestSettings& settings) {
  const Event start(Verb::start, default_scenario);
  subject.reset({});
  const Stopwatch watch;
  const Outcome started = subject.perform(start);
  if (started.fault)
    throw Error("it fails as it starts, with {}. It printed:\n{}", started.fault->summary, started.output);
  SelfTest test{.seconds_to_start = watch.seconds(), .widgets = started.state.size()};

  Sequence events;
  for (const OfferedEvent& offered : offered_events(started.state, settings)) {
    if (offered.standing <= OfferedEvent::Standing::in_closed_menu) events.push_back(offered.event);
  }
  test.events = events.size();
  std::ranges::sort(events, {}, &Event::hash);
  events.resize(test.events_tried = std::min(events.size(), events_to_try));
  const auto warm = try_each(subject, events, started.state, test.snapshot_problem);
  subject.reset({.cold = true});
  const auto cold = try_each(subject, events, subject.perform(start).state, test.snapshot_problem);
  for (std::size_t index = 0; index < events.size() && test.snapshot_problem.empty(); ++index) {
    if (warm[index].change != cold[index].change) {
      test.snapshot_problem = std::format(
          "`{}` gives another result from a snapshot (unless that varies in any case)", events[index].id());
    }
  }
  return test;
}

}  // namespace dart

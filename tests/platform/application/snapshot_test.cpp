#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>

#include "engine/executor/executor.h"
#include "engine/gui/verbs.h"
#include "platform/application/application_subject.h"
#include "platform/process/cores.h"
#include "platform/process/scratch_folder.h"

namespace dart {
namespace {

using testing::HasSubstr;

const Event start(Verb::start, default_scenario);

Event click(const std::string& button) { return {Verb::click, "Main/" + button}; }

// The parameter says whether the application is too large to be rewound in place.
class Snapshots : public testing::TestWithParam<bool> {
 protected:
  [[nodiscard]] LaunchPlan plan() const {
    ApplicationSettings settings{.project = project_.path(), .command = {BINARY_DIR "/restless"}};
    if (GetParam()) settings.environment["LARGE"] = "1";
    return plan_launch(settings, {});
  }

  Observations observe(const Suite& suite, bool cold) {
    workers_.reset({.cold = cold});
    Observations seen;
    executor_.observe_all(suite, seen);
    return seen;
  }

  Sequence buttons() {
    Suite suite;
    const StepIndex step = suite.add(Suite::root, start);
    Sequence events;
    const State state = state_after(suite, observe(suite, false), step);
    for (const OfferedEvent& offered : offered_events(state, {.verbs = {Verb::click}}))
      events.push_back(offered.event);
    return events;
  }

  static std::string result_of(const Suite& suite, const Observations& seen, StepIndex step) {
    if (!seen[step].was_tried()) return "untried";
    if (!seen[step].change) return seen[step].fault ? seen[step].fault->summary : *seen[step].obstacle;
    if (seen[step].change->exits()) return "exit " + seen[step].change->effects.front().text;
    return std::string(state_after(suite, seen, step).find("Main/label")->get(Property::text));
  }

  ScratchFolder project_;
  LaunchPlan plan_ = plan();
  CounterMap counters_;
  Progress progress_;
  Workers workers_{1, [this](int worker) {
                     pin_to_core(worker);
                     return std::make_unique<ApplicationSubject>(plan_, counters_);
                   }};
  Executor executor_{workers_, progress_};
};

// Every button is followed by every other. Whatever one
// test left behind would show in the next.
TEST_P(Snapshots, GiveWhatAColdStartGives) {
  const Sequence events = buttons();
  ASSERT_GT(events.size(), 20U);
  Suite pairs;
  Suite sample;
  for (const Event first : events) {
    for (const Event second : events) pairs.add({start, first, second});
    // The last to run after each first button has had all the others before it.
    sample.add({start, first, events.back()});
    sample.add({start, first, events[first.hash() % events.size()]});
  }
  const Observations warm = observe(pairs, false);
  const Observations cold = observe(sample, true);
  for (StepIndex step = 2; step < sample.size(); ++step) {
    EXPECT_EQ(result_of(pairs, warm, *pairs.find(sample[step].id)), result_of(sample, cold, step))
        << sample[sample[step].parent].event.id() << " > " << sample[step].event.id();
  }
  EXPECT_GT(std::ranges::count(warm, true, &Observation::from_snapshot), std::ssize(warm) * 2 / 3);
}

TEST_P(Snapshots, AreNotTakenWhileAChildRuns) {
  Suite suite;
  suite.add({start, click("Lasting child"), click("Count")});
  const StepIndex second = suite.add({start, click("Lasting child"), click("Share")});
  const Observations seen = observe(suite, false);
  EXPECT_FALSE(seen[second].from_snapshot);
  EXPECT_THAT(result_of(suite, seen, second), HasSubstr("counter 3,"));
  EXPECT_TRUE(executor_.cold_costs().contains("a child process is running"));
}

TEST_P(Snapshots, KeepLocksAndWaitForLateAnswers) {
  Suite suite;
  const StepIndex last = suite.add({start, click("Relock"), click("Late thread"), click("Late child")});
  const StepIndex crash = suite.add({start, click("Relock"), click("Crash")});
  const Observations seen = observe(suite, false);
  EXPECT_THAT(result_of(suite, seen, last), HasSubstr("news lockedthreadchild,"));
  EXPECT_EQ(result_of(suite, seen, crash), "SIGABRT");
}

// The request that was meant for the copy is still there when its original wakes.
TEST_P(Snapshots, OutliveACopyThatDiesBetweenSteps) {
  ApplicationSubject subject(plan_, counters_);
  subject.perform(start);
  subject.checkpoint();
  const Outcome first = subject.perform(click("Count"));
  ASSERT_EQ(kill(subject.process(), SIGKILL), 0);
  subject.go_back();
  const Outcome second = subject.perform(click("Count"));
  ASSERT_TRUE(second.goes_on());
  EXPECT_TRUE(second.from_snapshot);
  EXPECT_EQ(second.state.find("Main/label")->get(Property::text),
            first.state.find("Main/label")->get(Property::text));
}

INSTANTIATE_TEST_SUITE_P(Ways, Snapshots, testing::Bool(),
                         [](const auto& way) { return way.param ? "Forked" : "Rewound"; });

}  // namespace
}  // namespace dart

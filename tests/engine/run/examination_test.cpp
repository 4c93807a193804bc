// What a run makes of results that do not repeat.
#include "tests/engine/fake/bench.h"

namespace dart {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Examining : public Bench {
 protected:
  void SetUp() override { record(); }

  // Adds to what the control does.
  void after(std::string_view path, Control::Action more) {
    gui[path].action = [usual = gui[path].action, more = std::move(more)](Turn& turn) {
      usual(turn);
      more(turn);
    };
  }

  int presses = 0;
};

TEST_F(Examining, ADifferenceThatDoesNotRepeatIsFlakyAndPasses) {
  after("Main/Reset", [&](Turn& turn) { turn.memory["wrap"] += ++presses == 1 ? 5 : 0; });
  const Trace trace = run();
  ASSERT_THAT(findings_of(trace), ElementsAre(HasSubstr("flaky difference")));
  EXPECT_FALSE(fails(trace.findings[0], FailOn::difference));
  EXPECT_TRUE(fails(trace.findings[0], FailOn::flaky));
}

TEST_F(Examining, ColdSampleDependsOnItsSeed) {
  std::set<int> press_counts;
  after("Main/Add", [&](Turn& turn) { presses += turn.in_copy ? 0 : 1; });
  for (settings.cold_sample_seed = 0; settings.cold_sample_seed < 20; ++settings.cold_sample_seed) {
    run();
    press_counts.insert(std::exchange(presses, 0));
  }
  EXPECT_GT(press_counts.size(), 1);
}

TEST_F(Examining, AStepThatIsBlockedOnceIsFlakyAndTheStepsAfterItStillRun) {
  after("Main/Add", [&](Turn& turn) { turn.outcome.obstacle = ++presses == 1 ? "Main/Add is covered" : ""; });
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), ElementsAre(HasSubstr("flaky blocked")));
  EXPECT_EQ(tests_with(Verdict::passed, trace) + tests_with(Verdict::flaky, trace),
            baseline().suite.test_count());
}

TEST_F(Examining, ADialogThatFailsToOpenOnceIsFlakyAndItsTestsStillRun) {
  after("Main/Edit/Preferences", [&](Turn& turn) {
    if (turn.memory.values.size() == 2 && ++presses == 1) turn.memory.windows.pop_back();
  });
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), ElementsAre(HasSubstr("flaky difference")));
  EXPECT_EQ(tests_with(Verdict::passed, trace) + tests_with(Verdict::flaky, trace),
            baseline().suite.test_count());
}

TEST_F(Examining, AnExitThatDoesNotRepeatLeavesNoTestUnrun) {
  after("Main/Add", [&](Turn& turn) {
    if (++presses == 1) turn.exit_with(1);
  });
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), ElementsAre(HasSubstr("flaky difference")));
  EXPECT_EQ(tests_with(Verdict::passed, trace) + tests_with(Verdict::flaky, trace),
            baseline().suite.test_count());
}

TEST_F(Examining, ACrashSeenOnlyInCopiesIsReportedAndPasses) {
  after("Main/Reset", [](Turn& turn) {
    if (turn.in_copy) turn.crash_in("reset");
  });
  const Trace trace = run();
  ASSERT_THAT(findings_of(trace), ElementsAre("flaky crash at click Main/Reset"));
  EXPECT_EQ(trace.findings[0].cold_attempts, 20);
  EXPECT_EQ(trace.findings[0].cold_showings, 0);
  EXPECT_FALSE(fails(trace.findings[0], FailOn::difference));
  EXPECT_EQ(tests_with(Verdict::blocked, trace) + tests_with(Verdict::unrun, trace), 0);
}

TEST_F(Examining, ACrashFailsIfAnyColdTryShowsIt) {
  after("Main/Reset", [&](Turn& turn) {
    if (turn.in_copy || ++presses == 17) turn.crash_in("reset");
  });
  const Trace trace = run();
  ASSERT_THAT(findings_of(trace), ElementsAre("failing crash at click Main/Reset"));
  EXPECT_EQ(trace.findings[0].cold_attempts, 17);
}

TEST_F(Examining, ACrashInAColdRunFailsThoughItNeverComesAgain) {
  settings.cold = true;
  after("Main/Reset", [&](Turn& turn) {
    if (++presses == 1) turn.crash_in("reset");
  });
  EXPECT_THAT(findings_of(run()), ElementsAre(HasSubstr("failing crash")));
}

TEST_F(Examining, ACrashInTheColdSampleFailsThoughItNeverComesAgain) {
  gui["Main"].action = [&](Turn& turn) {
    if (!turn.in_copy && ++presses == 1) turn.crash_in("start");
  };
  EXPECT_THAT(findings_of(run()), ElementsAre("failing crash at start application"));
}

TEST_F(Examining, ACrashWhileADifferenceIsConfirmedFailsToo) {
  after("Main/Reset", [&](Turn& turn) {
    turn.memory["wrap"] = 5;
    if (!turn.in_copy && ++presses == 1) turn.crash_in("reset");
  });
  EXPECT_THAT(findings_of(run()), Contains("failing crash at click Main/Reset"));
}

TEST_F(Examining, AKnownCrashThatComesOnlyNowAndThenIsNotCalledFixed) {
  bool is_rare = false;
  after("Main/Reset", [&](Turn& turn) {
    if (!is_rare || (!turn.in_copy && ++presses == 15)) turn.crash_in("reset");
  });
  approve(run());
  is_rare = true;
  EXPECT_THAT(findings_of(run()), ElementsAre("known crash at click Main/Reset"));
  EXPECT_THAT(findings_of(run()), ElementsAre("fixed crash at click Main/Reset"));
}

TEST_F(Examining, ADifferenceSeenOnlyInCopiesIsNone) {
  after("Main/Reset", [](Turn& turn) { turn.memory["wrap"] += turn.in_copy ? 5 : 0; });
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), IsEmpty());
  EXPECT_EQ(tests_with(Verdict::passed, trace), baseline().suite.test_count());
  EXPECT_THAT(trace.cold, Contains(testing::Key(HasSubstr("snapshots disagreed"))));
}

TEST_F(Examining, AFaultThatCopiesHideIsFoundByTheColdSample) {
  gui["Main"].action = [](Turn& turn) { turn.memory["cold"] = turn.in_copy ? 0 : 1; };
  gui["Main/Add"].look = [](const Memory& memory, Widget& add) {
    add.set(Property::style, memory.value("cold") == 1 ? "wrong" : "");
  };
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), ElementsAre("failing difference at start application"));
  EXPECT_THAT(trace.notes, Contains(HasSubstr("run again cold")));
}

TEST_F(Examining, RecordsWhatAColdStartShowsWhereCopiesDisagree) {
  gui["Main"].action = [](Turn& turn) { turn.memory["wrap"] = turn.in_copy ? 1 : 0; };
  record();
  settings.cold = true;
  EXPECT_THAT(findings_of(run()), IsEmpty());
}

TEST_F(Examining, ASampleOfPassesIsCheckedCold) { EXPECT_GE(run().checked_cold, 3); }

}  // namespace
}  // namespace dart

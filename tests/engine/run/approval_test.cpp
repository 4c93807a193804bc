#include "tests/engine/fake/bench.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Approving : public Bench {
 protected:
  void SetUp() override { record(); }

  void change_count_and_about() {
    gui["Main/Add"].action = [](Turn& turn) { turn.memory["count"] += 2; };
    gui["About/Close"].look = shows(Property::style, "Leave");
  }
};

TEST_F(Approving, AllMakesTheNextRunPass) {
  change_count_and_about();
  approve(run());
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), IsEmpty());
  EXPECT_EQ(tests_with(Verdict::passed, trace), baseline().suite.test_count());
}

TEST_F(Approving, HoldsLaterBuildsToTheNewBehaviour) {
  change_count_and_about();
  approve(run());
  gui = counter_gui();
  EXPECT_EQ(run().findings.size(), 2);
}

TEST_F(Approving, SomeLeavesTheOthersInEitherOrder) {
  const Documents recorded = documents;
  change_count_and_about();
  for (const auto& [first, second] : {std::pair{"Count", "About"}, {"About", "Count"}}) {
    documents = recorded;
    approve(run(), std::string("*") + first + "*");
    const Trace rest = run();
    EXPECT_THAT(headlines_of(rest), ElementsAre(HasSubstr(second)));
    approve(rest);
    EXPECT_THAT(findings_of(run()), IsEmpty());
  }
}

TEST_F(Approving, SomeLetsNothingOfARefusedDifferenceIn) {
  change_count_and_about();
  gui.add_counter("About/More", "more");
  approve(run(), "About/*");
  gui["Main/Add"] = counter_gui()["Main/Add"];
  EXPECT_THAT(headlines_of(run()), IsEmpty());
}

TEST_F(Approving, AnExitDropsTheTestsAfterIt) {
  gui["Main/Reset"].action = [](Turn& turn) { turn.exit_with(0); };
  approve(run());
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), IsEmpty());
  EXPECT_EQ(tests_with(Verdict::passed, trace), baseline().suite.test_count());
}

TEST_F(Approving, ADifferenceLeavesACrashFailing) {
  change_count_and_about();
  gui["Main/Reset"].action = crashes_in("reset");
  approve(run(), "*expected*");
  EXPECT_THAT(findings_of(run()), ElementsAre("failing crash at click Main/Reset"));
}

TEST_F(Approving, ACrashMakesItKnownUntilItIsFixed) {
  const FakeGui good = gui;
  gui["Main/Reset"].action = crashes_in("reset");
  approve(run());
  const Trace known = run();
  ASSERT_THAT(findings_of(known), ElementsAre("known crash at click Main/Reset"));
  EXPECT_FALSE(fails(known.findings[0], FailOn::flaky));

  gui = good;
  const Trace fixed = run();
  ASSERT_THAT(findings_of(fixed), ElementsAre("fixed crash at click Main/Reset"));
  EXPECT_FALSE(fails(fixed.findings[0], FailOn::flaky));
  approve(fixed);
  EXPECT_THAT(findings_of(run()), IsEmpty());
  gui["Main/Reset"].action = crashes_in("reset");
  EXPECT_THAT(findings_of(run()), ElementsAre("failing crash at click Main/Reset"));
}

TEST_F(Approving, AKnownCrashExcusesNoOther) {
  gui["Main/Reset"].action = crashes_in("reset");
  approve(run());
  gui["About/Close"].action = crashes_in("close");
  EXPECT_THAT(findings_of(run()), ElementsAre(HasSubstr("failing crash"), "known crash at click Main/Reset"));
}

TEST_F(Approving, AKnownCrashDoesNotExcuseOneThatTakesItsPlaceAndSpreads) {
  gui["About/Close"].action = crashes_in("close");
  approve(run());
  gui["About/Close"].action = gui["Main/Reset"].action = crashes_in("everything");
  EXPECT_THAT(findings_of(run()), testing::Contains("failing crash at click Main/Reset"));
}

TEST_F(Approving, AKnownCrashMayOccurAtAnEarlierStepThatNoOtherTestHas) {
  Baseline stored = baseline();
  const StepIndex test = stored.suite.add(sequence_of(
      {"click Main/Add", "click Main/Add", "click Main/Add", "click Main/Add", "click Main/Reset"}));
  stored.suite.mark_test(test, Purpose::explore, 5);
  stored.known_failures.push_back({"SIGSEGV in reset", stored.suite[test].id});
  documents = baseline_documents(stored);
  const auto crash_at_count = [&](int count) {
    gui["Main/Add"].action = [count](Turn& turn) {
      if (++turn.memory["count"] == count) turn.crash_in("allocate");
    };
  };

  crash_at_count(4);
  EXPECT_THAT(findings_of(run()), ElementsAre(HasSubstr("known crash")));
  crash_at_count(2);
  EXPECT_THAT(findings_of(run()), testing::Contains(HasSubstr("failing crash")));
}

TEST_F(Approving, KnownCrashDoesNotCoverAnotherEventWithTheSameSignature) {
  gui["Main/Reset"].action = crashes_in("assert_failed");
  approve(record());
  gui["About/Close"].action = crashes_in("assert_failed");
  const Trace trace = run();
  ASSERT_THAT(findings_of(trace), ElementsAre(HasSubstr("failing crash"), "known crash at click Main/Reset"));
  EXPECT_NE(trace.findings[0].id, trace.findings[1].id);
}

TEST_F(Approving, KnownCrashDoesNotCoverTestsThatPassed) {
  const auto crash_from_count = [&](int count) {
    gui["Main/Reset"].action = [count](Turn& turn) {
      if (turn.memory["count"] >= count) turn.crash_in("reset");
    };
  };
  // Approved with the recording, and after it.
  for (const int recorded_count : {1, 100}) {
    crash_from_count(recorded_count);
    record();
    crash_from_count(1);
    approve(run());
    EXPECT_THAT(findings_of(run()), ElementsAre("known crash at click Main/Add > click Main/Reset"));
    crash_from_count(0);
    EXPECT_THAT(findings_of(run()),
                ElementsAre("failing crash at click Main/Reset", HasSubstr("known crash")));
  }
}

TEST_F(Approving, IntermittentKnownCrashCoversItsEventInEveryTest) {
  const auto reset = gui["Main/Reset"].action;
  int press_count = 0;
  gui["Main/Reset"].action = [&](Turn& turn) {
    ++press_count % 3 == 0 ? turn.crash_in("reset") : reset(turn);
  };
  approve(run());
  for (int round = 0; round < 3; ++round, ++press_count)
    EXPECT_THAT(findings_of(run()), ElementsAre(HasSubstr("known crash")));
}

TEST_F(Approving, AHangMakesItKnown) {
  gui["Main/Reset"].action = [](Turn& turn) { turn.hang_in("reset"); };
  approve(run());
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), ElementsAre("known hang at click Main/Reset"));
  EXPECT_EQ(tests_with(Verdict::blocked, trace) + tests_with(Verdict::unrun, trace), 0);
}

TEST_F(Approving, IsTheOnlyWayForARecordedCrashToPass) {
  const FakeGui good = gui;
  gui["Main/Help/About"].action = crashes_in("about");
  const Trace recording = record();
  EXPECT_THAT(findings_of(recording), ElementsAre("failing crash at menu Main/Help/About"));
  EXPECT_THAT(findings_of(run()), ElementsAre("failing crash at menu Main/Help/About"));
  approve(recording);
  EXPECT_THAT(findings_of(run()), ElementsAre("known crash at menu Main/Help/About"));

  gui = good;
  approve(run());
  EXPECT_GT(tests_with("click About/Close", baseline().suite), 0);
  EXPECT_THAT(findings_of(run()), IsEmpty());
}

TEST_F(Approving, ARecordedCrashThatWasFixedBringsTheTestsThatItKeptOut) {
  const int tests_of_about = tests_with("menu Main/Help/About", baseline().suite);
  gui["Main/Help/About"].action = crashes_in("about");
  record();
  gui = counter_gui();
  const Trace fixed = run();
  EXPECT_THAT(findings_of(fixed), ElementsAre("fixed crash at menu Main/Help/About"));
  approve(fixed);
  EXPECT_EQ(tests_with("menu Main/Help/About", baseline().suite), tests_of_about);
  EXPECT_THAT(findings_of(run()), IsEmpty());
}

}  // namespace
}  // namespace dart

// One cause, one finding.
#include "tests/engine/fake/bench.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

void add_two(Turn& turn) { turn.memory["count"] += 2; }

// Each test holds on the pairs alone, and with the long walks that make everything follow everything.
class Causes : public Bench, public testing::WithParamInterface<int> {
 protected:
  void SetUp() override {
    settings.tests.explore = GetParam();
    if (GetParam() > 0) settings.tests.lengths[3] = 150;
    record();
  }
};

TEST_P(Causes, AreNoneInTheSameBuild) {
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), IsEmpty());
  EXPECT_EQ(tests_with(Verdict::passed, trace), baseline().suite.test_count());
}

TEST_P(Causes, AnInheritedDifferenceIsBlamedOnItsFirstStep) {
  gui["Main/Count"].look = shows(Property::text, "wrong");
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), ElementsAre("failing difference at start application"));
  EXPECT_EQ(tests_with(Verdict::failed, trace), 1);
}

TEST_P(Causes, KnockOnDifferencesAreOne) {
  // Undo then fails to disable itself, a step later and in another widget.
  gui["Main/Add"].action = add_two;
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), ElementsAre("failing difference at click Main/Add"));
  EXPECT_THAT(headlines_of(trace), ElementsAre(R"(Main/Count: text is "Count: 2", expected "Count: 1")"));
}

TEST_P(Causes, TwoIndependentFaultsStayTwo) {
  gui["Main/Add"].action = add_two;
  gui["Preferences/Toggle"].action = {};
  EXPECT_THAT(findings_of(run()),
              ElementsAre("failing difference at click Main/Add",
                          "failing difference at menu Main/Edit/Preferences > click Preferences/Toggle"));
}

TEST_P(Causes, TwoFaultsThatShowInOneLabelStayTwo) {
  gui["Main/Add"].action = add_two;
  gui["Main/Help/About"].action = [](Turn& turn) {
    turn.memory["count"] += 100;
    opens("About")(turn);
  };
  EXPECT_THAT(findings_of(run()), ElementsAre("failing difference at click Main/Add",
                                              "failing difference at menu Main/Help/About"));
}

TEST_P(Causes, AFaultBehindAnotherIsFoundToo) {
  gui["Main/Add"].action = add_two;
  gui["Main/Edit/Undo"].action = [](Turn& turn) {
    --turn.memory["count"];
    turn.memory["wrap"] = 9;
  };
  const Trace trace = run();
  ASSERT_THAT(findings_of(trace), ElementsAre("failing difference at click Main/Add",
                                              "failing difference at click Main/Add > menu Main/Edit/Undo"));
  EXPECT_THAT(trace.findings[1].differences,
              testing::Contains(testing::Field(&Difference::actual, "Wrap: 9")));
}

TEST_P(Causes, TestsThatInheritADifferenceGoOnToFindACrash) {
  gui["Main/Count"].look = shows(Property::text, "wrong");
  gui["Main/Edit/Undo"].action = crashes_in("undo");
  EXPECT_THAT(findings_of(run()), ElementsAre("failing crash at click Main/Add > menu Main/Edit/Undo",
                                              "failing difference at start application"));
}

TEST_P(Causes, AFaultInHiddenStateIsOneWhereverItShows) {
  gui["Main/Reset"].action = [](Turn& turn) {
    turn.memory["count"] = 0;
    turn.memory["skew"] = 5;
  };
  gui["Main/Add"].action = [](Turn& turn) { turn.memory["count"] += 1 + turn.memory["skew"]; };
  gui["Main/Edit/Preferences"].action = [](Turn& turn) {
    turn.memory["pending"] = turn.memory["wrap"] + turn.memory["skew"];
    opens("Preferences")(turn);
  };
  EXPECT_THAT(findings_of(run()), ElementsAre("failing difference at click Main/Reset > click Main/Add"));
}

// A key of a calculator: it finishes the pending sum, and begins another with this sign.
Control::Action operation(int sign) {
  return [sign](Turn& turn) {
    Memory& memory = turn.memory;
    memory["display"] = memory["total"] =
        memory["total"] * std::abs(memory["sign"]) + (memory["sign"] < 0 ? -1 : 1) * memory["entry"];
    memory["entry"] = 0;
    memory["sign"] = sign;
  };
}

TEST_P(Causes, AWrongOperatorIsOneWhicheverKeyFinishesTheSum) {
  gui.remove("Main/Edit");
  gui.add_display("Main/Display", "display");
  for (const int digit : {1, 2, 7}) {
    gui.add("Main/" + std::to_string(digit), Role::button,
            [digit](Turn& turn) { turn.memory["display"] = turn.memory["entry"] = digit; });
  }
  for (const auto& [key, sign] : {std::pair{"Main/+", 1}, {"Main/-", -1}, {"Main/=", 0}})
    gui.add(key, Role::button, operation(sign));
  settings.tests.lengths[3] = 600;
  record();
  gui["Main/-"].action = operation(1);
  EXPECT_THAT(findings_of(run()), ElementsAre(HasSubstr("difference at click Main/- >")));
}

TEST_P(Causes, CrashesAreToldApartByTheirStacks) {
  gui["Main/Reset"].action = gui["Main/File/New"].action = crashes_in("clear");
  gui["About/Close"].action = crashes_in("close");
  EXPECT_THAT(headlines_of(run()), ElementsAre(HasSubstr("SIGSEGV in clear"), HasSubstr("SIGSEGV in close")));
}

TEST_P(Causes, AHangIsOneAndIsNotWaitedForInEveryTest) {
  int hangs = 0;
  gui["Main/Reset"].action = [&](Turn& turn) { turn.hang_in("somewhere " + std::to_string(++hangs)); };
  EXPECT_THAT(findings_of(run()), ElementsAre("failing hang at click Main/Reset"));
  EXPECT_LE(hangs, 4);
}

TEST_P(Causes, AMissingDialogTakesItsTestsWithIt) {
  gui["Main/Edit/Preferences"].action = {};
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), ElementsAre("failing difference at menu Main/Edit/Preferences"));
  EXPECT_GT(tests_with(Verdict::blocked, trace), 5);
  EXPECT_EQ(tests_with(Verdict::unrun, trace), 0);
}

TEST_P(Causes, ACoveredButtonIsOne) {
  gui["Main/Add"].covered = true;
  EXPECT_THAT(findings_of(run()), ElementsAre("failing blocked at click Main/Add"));
}

TEST_P(Causes, ACoveredButtonDoesNotHideBehindAnUnrelatedDifference) {
  gui["Main/Wrap"].look = shows(Property::text, "reworded");
  gui["Main/Reset"].covered = true;
  EXPECT_THAT(findings_of(run()), UnorderedElementsAre("failing difference at start application",
                                                       "failing blocked at click Main/Reset"));
}

TEST_P(Causes, AnExitIsOne) {
  gui["Main/Reset"].action = [](Turn& turn) { turn.exit_with(3); };
  const Trace trace = run();
  EXPECT_THAT(headlines_of(trace), ElementsAre("the application exited with status 3"));
  EXPECT_EQ(tests_with(Verdict::unrun, trace), 0);
}

TEST_P(Causes, ACrashAtTheStartIsOne) {
  gui["Main"].action = crashes_in("load");
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), ElementsAre("failing crash at start application"));
  EXPECT_EQ(tests_with(Verdict::passed, trace), 0);
}

TEST_P(Causes, ACriticalIsOneWhenItComesAndNoneWhenItGoes) {
  const FakeGui quiet = gui;
  gui["Main/Reset"].action = [](Turn& turn) {
    turn.memory["count"] = 0;
    turn.outcome.effects.push_back({Effect::Kind::critical, "no model"});
  };
  EXPECT_THAT(headlines_of(run()), ElementsAre("new critical: no model"));
  record();
  gui = quiet;
  EXPECT_THAT(findings_of(run()), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(, Causes, testing::Values(0, 400),
                         [](const auto& info) { return info.param == 0 ? "Pairs" : "LongWalks"; });

}  // namespace
}  // namespace dart

#include "engine/executor/minimiser.h"
#include "engine/support/error.h"
#include "tests/engine/fake/bench.h"
#include "tests/engine/fake/dice.h"

namespace dart {
namespace {

using Execution = Bench;

TEST_F(Execution, PerformsASharedStepOnce) {
  int presses = 0;
  gui["Main/Add"].action = [&](Turn&) { ++presses; };
  Suite suite;
  for (const char* last : {"click Main/Reset", "wait Main", "close Main"})
    suite.add(sequence_of({"click Main/Add", last}));
  Observations seen;
  with_executor([&](Executor& executor) { executor.observe_all(suite, seen); });
  EXPECT_EQ(presses, 1);
  EXPECT_EQ(std::ranges::count_if(seen, &Observation::was_tried), suite.size() - 1);
}

TEST_F(Execution, RecordsTheSameBaselineWithAnyNumberOfWorkersAndCold) {
  settings.tests.explore = 400;
  record();
  const Documents alone = documents;
  for (const int count : {2, 5}) {
    workers = count;
    settings.cold = count == 5;
    record();
    EXPECT_EQ(documents, alone) << count;
  }
}

TEST_F(Execution, FindsTheSameWithAnyNumberOfWorkers) {
  record();
  gui["Main/Add"].action = [](Turn& turn) { turn.memory["count"] += 2; };
  gui["About/Close"].action = crashes_in("close");
  gui["Main/Reset"].action = [](Turn& turn) { turn.hang_in("reset"); };
  const std::vector<std::string> alone = findings_of(run());
  EXPECT_EQ(alone.size(), 3);
  for (const int count : {2, 3, 5, 8}) {
    workers = count;
    EXPECT_EQ(findings_of(run()), alone) << count;
  }
}

TEST_F(Execution, ReportsAHangThatNeedsAnEarlierEventAndStillTestsTheRest) {
  record();
  gui["Main/Reset"].action = [](Turn& turn) {
    if (turn.memory["count"] > 0) turn.hang_in("reset");
  };
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), testing::ElementsAre("failing hang at click Main/Add > click Main/Reset"));
  EXPECT_EQ(trace.results[*trace.suite.find(sequence_of({"click Main/Reset"}))].verdict, Verdict::passed);
}

TEST_F(Execution, PassesOnAWorkersError) {
  workers = 3;
  gui["Main/Reset"].action = [](Turn&) { throw Error("the display is gone"); };
  EXPECT_THROW(record(), Error);
}

TEST_F(Execution, CancelledWhileRecordingSaysSoWhereverItStops) {
  settings.tests.explore = 1;
  gui["About/Close"].action = crashes_in("close");
  for (int steps = 0; documents.empty(); steps += 1 + steps / 6) {
    progress.steps_left = steps;
    const Trace trace = record();
    EXPECT_EQ(trace.cancelled, progress.is_cancelled());
    EXPECT_EQ(tests_with(Verdict::passed, trace), 0);
  }
}

TEST_F(Execution, CancelledWhileComparingPassesOnlyWhatItRan) {
  record();
  gui.move("Main/Reset", "Main/Clear");
  gui.add_counter("Main/Help/Tip", "tips");
  gui["About/Close"].action = crashes_in("close");
  for (int steps = 0;; steps += 1 + steps / 12) {
    progress.steps_left = steps;
    const Trace trace = run();
    if (!trace.cancelled) break;
    EXPECT_LE(tests_with(Verdict::passed, trace), steps);
    for (StepIndex step = 1; step < trace.suite.size(); ++step) {
      ASSERT_TRUE(trace.results[step].verdict != Verdict::passed || trace.suite[step].change) << steps;
    }
  }
}

class Minimising : public Bench {
 protected:
  void SetUp() override {
    gui["Main/Reset"].action = [](Turn& turn) {
      if (turn.memory["count"] >= 2) turn.crash_in("reset");
    };
  }

  Sequence minimised(Sequence sequence) {
    const auto crashes = [](const Suite&, const Observations& seen, StepIndex step) {
      return seen[step].fault != nullptr;
    };
    with_executor([&](Executor& executor) { sequence = minimise(executor, sequence, crashes); });
    return sequence;
  }
};

TEST_F(Minimising, TakesOutWhateverIsBesideThePoint) {
  const std::vector<Sequence> detours{
      sequence_of({"wait Main"}),
      sequence_of({"click Main/Add"}),
      sequence_of({"click Main/Add", "menu Main/Edit", "menu Main/Edit/Undo"}),
      sequence_of({"menu Main/Help", "menu Main/Help/About", "click About/Close"}),
      sequence_of({"menu Main/Edit", "menu Main/Edit/Preferences", "click Preferences/Toggle",
                   "click Preferences/OK"}),
  };
  const Sequence shortest = sequence_of({"click Main/Add", "click Main/Add", "click Main/Reset"});
  Dice dice(6);
  for (int round = 0; round < 20; ++round) {
    Sequence padded;
    for (const Event event : shortest) {
      for (int count = padded.empty() ? 0 : dice.below(4); count > 0; --count) {
        const Sequence detour = dice.pick(detours);
        padded.insert(padded.end(), detour.begin() + 1, detour.end());
      }
      padded.push_back(event);
    }
    EXPECT_TRUE(minimised(padded) == shortest) << round;
  }
}

TEST_F(Minimising, ReportsACrashFromALongWalkAtItsShortest) {
  settings.tests.explore = 1500;
  EXPECT_THAT(findings_of(record()),
              testing::ElementsAre("failing crash at click Main/Add > click Main/Add > click Main/Reset"));
}

TEST_F(Minimising, ReportsADifferenceFromALongTestAtItsShortest) {
  gui["Main/Reset"].action = {};
  settings.tests.lengths = {{1, all_sequences}, {8, 30}};
  record();
  gui["Main/Add"].action = [](Turn& turn) { turn.memory["count"] += turn.memory["count"] == 2 ? 10 : 1; };
  EXPECT_THAT(findings_of(run()),
              testing::ElementsAre("failing difference at click Main/Add > click Main/Add > click Main/Add"));
}

}  // namespace
}  // namespace dart

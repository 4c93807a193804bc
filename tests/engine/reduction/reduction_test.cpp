#include "engine/reduction/reduction.h"

#include "tests/engine/fake/bench.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

class Reduction : public Bench {
 protected:
  // As if each event had one counter of its own.
  Baseline reduced() {
    Baseline whole = baseline();
    Footprints footprints;
    std::map<Event, std::uint32_t> counters;
    for (StepIndex step = 1; step < whole.suite.size(); ++step) {
      const std::uint32_t counter =
          counters.try_emplace(whole.suite[step].event, counters.size()).first->second;
      if (whole.suite[step].change) footprints.add(whole.suite[step].id, {{counter, 1}});
    }
    whole.stand_ins = reduce(whole, footprints, Strategy::behaviour);
    documents = baseline_documents(whole);
    return baseline();
  }

  static bool keeps(const Baseline& baseline, std::initializer_list<std::string_view> events) {
    return reduced_selection(baseline)[baseline.suite.find(sequence_of(events)).value()];
  }
};

TEST_F(Reduction, KeepsATestInWhichTheSameCodeChangesSomethingElse) {
  gui.add("Main/Arm", Role::button, [](Turn& turn) { turn.memory["armed"] = 1; });
  gui.add("Main/Fire", Role::button, [](Turn& turn) { turn.memory["shots"] += turn.memory["armed"]; });
  gui.add_display("Main/Shots", "shots");
  record();
  const Baseline small = reduced();
  EXPECT_TRUE(keeps(small, {"click Main/Arm", "click Main/Fire"}));
  EXPECT_FALSE(keeps(small, {"click Main/Fire", "click Main/Arm"}));
  const Selection kept = reduced_selection(small);
  for (const auto& [test, stand_in] : non_empty(small.stand_ins))
    EXPECT_TRUE(kept[*small.suite.find(stand_in)]);
}

TEST_F(Reduction, KeepsATestThatShowsWhatAnEarlierStepStored) {
  gui.add("Main/Double", Role::button, [](Turn& turn) { turn.memory["step"] = 2; });
  gui.add("Main/Climb", Role::button,
          [](Turn& turn) { turn.memory["height"] += std::max(1, turn.memory["step"]); });
  gui.add_display("Main/Height", "height");
  record();
  EXPECT_TRUE(keeps(reduced(), {"click Main/Double", "click Main/Climb"}));
}

TEST_F(Reduction, KeepsAKnownFailure) {
  gui["Main/Reset"].action = [](Turn& turn) {
    if (turn.memory["count"] > 0) turn.crash_in("reset");
  };
  approve(record());
  const Baseline small = reduced();
  ASSERT_THAT(small.known_failures, testing::SizeIs(1));
  EXPECT_TRUE(reduced_selection(small)[*small.suite.find(small.known_failures.front().step)]);
}

TEST_F(Reduction, OutlivesAnApprovalAndTakesInItsNewTests) {
  record();
  const StandIns before = reduced().stand_ins;
  ASSERT_FALSE(before.empty());
  gui.add_counter("Main/More", "count");
  approve(run());
  EXPECT_EQ(baseline().stand_ins, before);
  EXPECT_TRUE(keeps(baseline(), {"click Main/More", "click Main/More"}));
}

TEST_F(Reduction, RunsATestWhoseStandInHasGone) {
  record();
  Baseline small = reduced();
  auto& [test, stand_in] = *small.stand_ins.begin();
  EXPECT_FALSE(reduced_selection(small)[*small.suite.find(test)]);
  stand_in = 1;
  EXPECT_TRUE(reduced_selection(small)[*small.suite.find(test)]);
}

}  // namespace
}  // namespace dart

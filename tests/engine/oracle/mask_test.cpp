#include "engine/oracle/mask.h"

#include "tests/engine/fake/bench.h"
#include "tests/engine/fake/dice.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Difference text_change(std::string was, std::string is) {
  return {Difference::Kind::changed, "Main/Time", "text", std::move(was), std::move(is)};
}

Mask mask_between(std::string was, std::string is) {
  return masks_for(std::vector{text_change(std::move(was), std::move(is))}, Event(Verb::click, "Main/Run"))
      .at(0);
}

TEST(Mask, CoversWhatItWasMadeFrom) {
  Dice dice(5);
  for (int round = 0; round < 20'000; ++round) {
    const std::string start = dice.text();
    const std::string end = dice.text();
    const Difference varying = text_change(start + dice.text() + end, start + dice.text() + end);
    const Mask mask = mask_between(varying.expected, varying.actual);
    ASSERT_TRUE(mask.covers(varying)) << describe(varying) << '\n' << describe(mask);
  }
}

TEST(Mask, OfANumberHidesNoOtherText) {
  const Mask mask = mask_between("Copied 3 files in 12ms", "Copied 3 files in 7.5ms");
  EXPECT_TRUE(mask.covers(text_change("Copied 3 files in 12ms", "Copied 3 files in 1,024ms")));
  for (const char* wrong :
       {"Copied 4 files in 12ms", "Lost 3 files in 12ms", "Copied 3 files in NaNms", ""}) {
    EXPECT_FALSE(mask.covers(text_change("Copied 3 files in 12ms", wrong))) << wrong;
  }
}

TEST(Mask, HoldsForOnePropertyOfOneWidget) {
  const Mask mask = mask_between("1", "2");
  EXPECT_FALSE(mask.covers({Difference::Kind::changed, "Main/Count", "text", "1", "2"}));
  EXPECT_FALSE(mask.covers({Difference::Kind::changed, "Main/Time", "style", "1", "2"}));
  EXPECT_FALSE(mask.covers({Difference::Kind::removed, "Main/Time"}));
}

TEST(Mask, WithManyWordsGivesUpQuicklyOnTextThatDoesNotFit) {
  std::string one;
  std::string other;
  for (int word = 0; word < 60; ++word) {
    one += "abc ";
    other += "defg ";
  }
  EXPECT_FALSE(mask_between(one + "end", other + "end").covers(text_change(one + "end", one + "not")));
}

class Variation : public Bench {
 protected:
  void SetUp() override {
    gui.add_display("Main/Time", "time");
    gui.add("Main/Run", Role::button, [](Turn& turn) { turn.memory["time"] = 7; });
  }
  void let_time_vary() {
    gui["Main/Run"].action = [](Turn& turn) { turn.memory["time"] = never_the_same(); };
  }
};

TEST_F(Variation, IsMaskedWhenRecording) {
  let_time_vary();
  const Trace recording = record();
  EXPECT_THAT(findings_of(recording), IsEmpty());
  ASSERT_EQ(recording.masks.size(), 1);
  EXPECT_EQ(describe(recording.masks[0]), R"(Main/Time:text "Time: #" after click Main/Run)");
  EXPECT_THAT(findings_of(run()), IsEmpty());
}

TEST_F(Variation, IsNotMaskedInOtherTests) {
  let_time_vary();
  record();
  gui["Main/Reset"].action = [](Turn& turn) {
    turn.memory["count"] = 0;
    turn.memory["time"] = -1;
  };
  EXPECT_THAT(findings_of(run()), ElementsAre("failing difference at click Main/Reset"));
}

TEST_F(Variation, AtTheStartHidesNoValueThatALaterEventWrites) {
  gui["Main"].action = [](Turn& turn) { turn.memory["time"] = never_the_same(); };
  record();
  EXPECT_THAT(findings_of(run()), IsEmpty());
  gui["Main/Run"].action = [](Turn& turn) { turn.memory["time"] = -1; };
  EXPECT_THAT(findings_of(run()), ElementsAre("failing difference at click Main/Run"));
}

TEST_F(Variation, ThatShowsOnlyNowAndThenInALaterStepIsMasked) {
  let_time_vary();
  // The two observations that every step gets agree.
  int resets_after_run = 0;
  gui["Main/Reset"].action = [&](Turn& turn) {
    const bool is_the_pair = turn.memory.value("time") != 0 && turn.in_copy;
    turn.memory["count"] = is_the_pair && ++resets_after_run == 6 ? 1 : 0;
  };
  settings.tests.across = 0;
  EXPECT_THAT(record().masks, testing::Contains(testing::Field(&Mask::widget, "Main/Count")));
}

TEST_F(Variation, HidesNoOtherFaultOfTheSameStep) {
  let_time_vary();
  record();
  gui["Main/Run"].action = [](Turn& turn) { turn.memory["count"] = turn.memory["time"] = 1; };
  EXPECT_THAT(headlines_of(run()), ElementsAre(HasSubstr("Main/Count")));
}

TEST_F(Variation, InTheNameOfAFileIsMaskedButAnotherFileIsNot) {
  const auto write = [](const std::string& stem) {
    return [stem](Turn& turn) {
      turn.outcome.effects.push_back({Effect::Kind::wrote, stem + std::to_string(never_the_same())});
    };
  };
  gui["Main/Run"].action = write("log ");
  record();
  EXPECT_THAT(findings_of(run()), IsEmpty());
  gui["Main/Run"].action = write("core ");
  EXPECT_EQ(run().findings.size(), 1);
}

TEST_F(Variation, ThatIsNewIsAFindingToApprove) {
  record();
  let_time_vary();
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), ElementsAre("failing varies at click Main/Run"));
  approve(trace);
  EXPECT_EQ(baseline().masks.size(), 1);
  EXPECT_THAT(findings_of(run()), IsEmpty());
}

TEST_F(Variation, ThatIsNewDoesNotPassOffASteadyFaultAsItsOwn) {
  record();
  let_time_vary();
  gui["Main/Help/About"].action = [](Turn& turn) {
    turn.memory["time"] = -1;
    opens("About")(turn);
  };
  EXPECT_THAT(findings_of(run()),
              testing::UnorderedElementsAre("failing varies at click Main/Run",
                                            "failing difference at menu Main/Help/About"));
}

TEST_F(Variation, InANewEventIsMaskedWithItsTests) {
  record();
  gui.add("Main/Roll", Role::button, [](Turn& turn) { turn.memory["time"] = never_the_same(); });
  const Trace trace = run();
  EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr("Main/Roll is there")));
  approve(trace);
  EXPECT_THAT(findings_of(run()), IsEmpty());
}

}  // namespace
}  // namespace dart

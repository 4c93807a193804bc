// What a user teaches: corrections, stated expectations and recordings.
#include "engine/guidance/guidance.h"

#include "engine/support/error.h"
#include "engine/trace/event_coverage.h"
#include "tests/engine/fake/bench.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Guided : public Bench {
 protected:
  [[nodiscard]] std::string stored() const {
    std::string text;
    for (const auto& [name, content] : non_empty(documents)) text += content;
    return text;
  }

  void expect(const std::string& event, std::vector<Condition> Expectation::* part, const char* condition) {
    (guidance.expectations.emplace_back(Expectation{event}).*part).push_back(Condition::parse(condition));
  }

  void forbid(const std::vector<std::string>& events) { guidance.forbidden.push_back({"that", events}); }

  // Counts the presses of Reset that come after an Add, at once or not.
  void watch_reset() {
    gui["Main/Reset"].action = [this](Turn& turn) { resets_after_add += turn.memory["added"]; };
    gui["Main/Add"].action = [](Turn& turn) { ++turn.memory["count"], turn.memory["added"] = 1; };
  }

  void add_recording(SpyRecording::Use use, std::initializer_list<std::string_view> events) {
    const Sequence steps = sequence_of(events);
    guidance.recordings.push_back({"mine", use, "application", {steps.begin() + 1, steps.end()}});
  }

  Guidance& guidance = settings.tests.guidance;
  std::vector<WidgetCorrection>& corrections = settings.oracle.corrections;
  int resets_after_add = 0;
};

TEST_F(Guided, ARenamedWidgetHasItsNewNameEverywhere) {
  corrections = {{"*/Add", "Plus"}, {"Main/Edit", "Change"}, {"About", "Credits"}};
  EXPECT_THAT(record().notes, IsEmpty());
  EXPECT_THAT(stored(), AllOf(HasSubstr("click Main/Plus"), HasSubstr("menu Main/Change/Undo"),
                              HasSubstr("click Credits/Close"), Not(HasSubstr("Main/Add"))));
  EXPECT_THAT(headlines_of(run()), IsEmpty());
}

TEST_F(Guided, ARenameSettlesAMatchThatWasInDoubt) {
  record();
  gui.move("Main/Reset", "Main/Clear");
  gui.add_counter("Main/Other", "other");
  ASSERT_GT(tests_with(Verdict::blocked, run()), 0);
  corrections = {{"Main/Clear", "Reset"}};
  const Trace trace = run();
  EXPECT_EQ(tests_with(Verdict::blocked, trace), 0);
  approve(trace);
  EXPECT_THAT(headlines_of(run()), IsEmpty());
}

TEST_F(Guided, ADroppedWidgetIsNeitherUsedNorCompared) {
  corrections = {{"*/Help"}, {"Main/Count"}};
  EXPECT_THAT(record().notes, IsEmpty());
  EXPECT_THAT(stored(), AllOf(Not(HasSubstr("Help")), Not(HasSubstr("About")), Not(HasSubstr("Count"))));
  gui["Main/Count"].look = shows(Property::text, "anything");
  EXPECT_THAT(headlines_of(run()), IsEmpty());
}

TEST_F(Guided, NothingFollowsAnEventThatIsCorrectedToTermination) {
  guidance.classes = {{"click */Reset", EventClass::termination}};
  record();
  const Baseline recorded = baseline();
  EXPECT_EQ(recorded.gui.find(Event::parse("click Main/Reset"))->kind, EventClass::termination);
  EXPECT_TRUE(recorded.suite.find(sequence_of({"click Main/Add", "click Main/Reset"})));
  EXPECT_FALSE(recorded.suite.find(sequence_of({"click Main/Reset", "click Main/Add"})));
}

TEST_F(Guided, AFieldIsGivenOnlyItsFixedText) {
  gui.add("Main/Postcode", Role::field);
  record();
  guidance.text = {{"*/Postcode", {"EC1A"}}};
  EXPECT_THAT(run().notes, ElementsAre(HasSubstr("newer than the baseline")));
  EXPECT_THAT(record().notes, IsEmpty());
  EXPECT_THAT(stored(), AllOf(HasSubstr("type Main/Postcode &quot;EC1A"), Not(HasSubstr("word"))));
}

TEST_F(Guided, AForbiddenPairIsNoTestThoughAMenuOpensBetween) {
  forbid({"click Main/Add", "*/Undo"});
  settings.tests.lengths[3] = all_sequences;
  const Trace trace = record();
  for (StepIndex step = 1; step < trace.suite.size(); ++step)
    EXPECT_THAT(test_name(trace.suite, trace.gui, step),
                Not(HasSubstr("click Main/Add > menu Main/Edit/Undo")));
  EXPECT_TRUE(trace.suite.find(sequence_of({"click Main/Add", "click Main/Add"})));
  EXPECT_THAT(headlines_of(run()), IsEmpty());
}

TEST_F(Guided, AForbiddenSequenceIsNeverPerformedByAnyWalk) {
  watch_reset();
  settings.tests.lengths[3] = 100;
  settings.tests.explore = 1000;
  record();
  ASSERT_GT(std::exchange(resets_after_add, 0), 0);

  forbid({"*/Add", "...", "*/Reset"});
  const Trace trace = run();
  EXPECT_THAT(headlines_of(trace), ElementsAre("corrections.forbid rules out that"));
  approve(trace);
  EXPECT_THAT(headlines_of(run()), IsEmpty());
  EXPECT_THAT(headlines_of(record()), IsEmpty());
  EXPECT_EQ(resets_after_add, 0);
}

TEST_F(Guided, WhateverMatchesNothingAnyMoreIsReported) {
  corrections = {{"*/Reset", "Clear"}, {"*/Wrap"}};
  guidance.classes = {{"*/Reset", EventClass::termination}};
  forbid({"*/Add", "*/Reset"});
  expect("*/Reset", &Expectation::after, "Main/Count is \"Count: 0\"");
  EXPECT_THAT(record().notes, IsEmpty());
  gui.remove("Main/Reset");
  gui.remove("Main/Wrap");
  guidance.text = {{"*/Postcode", {"EC1A"}}};
  const Trace trace = run();
  EXPECT_THAT(trace.notes, ElementsAre(HasSubstr("corrections.rename: \"*/Reset\" matches no widget"),
                                       HasSubstr("corrections.drop"), HasSubstr("corrections.class"),
                                       HasSubstr("corrections.text"), HasSubstr("corrections.forbid")));
  EXPECT_THAT(trace.unevaluated_expectations, ElementsAre(HasSubstr("matches no event")));
}

TEST_F(Guided, ExpectationThatCannotFailIsReported) {
  expect("*/Reset", &Expectation::after, "Main/Cuont is missing");
  expect("*/Add", &Expectation::when, "Main/Count is \"Count: 99\"");
  EXPECT_THAT(record().unevaluated_expectations,
              ElementsAre(HasSubstr(R"(The nearest is "Main/Count")"), HasSubstr("while its `when` holds")));
}

TEST_F(Guided, ABrokenExpectationFailsWithNoBaselineAtItsShortestSequence) {
  expect("click Main/Reset", &Expectation::after, "*/Undo is disabled");
  EXPECT_THAT(headlines_of(record()), IsEmpty());
  gui["Main/Reset"].action = [](Turn& turn) { turn.memory["count"] /= 2; };
  settings.tests.lengths[3] = all_sequences;
  const Trace trace = record();
  EXPECT_THAT(findings_of(trace),
              ElementsAre("failing expectation at click Main/Add > click Main/Add > click Main/Reset"));
  EXPECT_THAT(headlines_of(trace),
              ElementsAre("after click Main/Reset, expected that */Undo is disabled, but "
                          "Main/Edit/Undo is not disabled"));
  EXPECT_EQ(findings_of(run()), findings_of(trace));
  approve(run());
  EXPECT_THAT(findings_of(run()), ElementsAre(HasSubstr("known expectation")));
  gui = counter_gui();
  EXPECT_THAT(findings_of(run()), ElementsAre(HasSubstr("fixed expectation")));
}

TEST_F(Guided, APreconditionHoldsWhereverItsEventCanBePerformed) {
  expect("*/Undo", &Expectation::before, "Main/Count is not \"Count: 0\"");
  EXPECT_THAT(headlines_of(record()), IsEmpty());
  gui["Main/Edit/Undo"].look = {};
  EXPECT_THAT(findings_of(record()), ElementsAre("failing expectation at menu Main/Edit/Undo"));
}

TEST_F(Guided, AnExpectationIsCheckedOnlyWhenItsGuardHolds) {
  expect("*/Reset", &Expectation::after, "Main/Count changes");
  EXPECT_THAT(findings_of(record()), ElementsAre("failing expectation at click Main/Reset"));
  guidance.expectations[0].when = {Condition::parse("Main/Count does not contain \"0\"")};
  EXPECT_THAT(findings_of(record()), IsEmpty());
}

TEST_F(Guided, AMenuThatIsUpdatedOnlyAsItOpensRaisesNoFalseAlarm) {
  gui["Main/Edit/Undo"].look = [](const Memory& memory, Widget& undo) {
    undo.set(Property::disabled, memory.open_menu.empty() || memory.value("count") == 0 ? flag_set : "");
  };
  record();
  expect("*/Add", &Expectation::after, "*/Undo is enabled");
  EXPECT_THAT(headlines_of(run()), IsEmpty());
}

TEST(Conditions, SayWhatTheyFound) {
  const State state(
      {std::make_shared<Widget>(Widget{"Main", Role::window}),
       std::make_shared<Widget>(Widget{"Main/It is: on", Role::checkbox, {{Property::checked, "true"}}}),
       std::make_shared<Widget>(Widget{"Main/List", Role::list, {{Property::rows, "3"}}}),
       std::make_shared<Widget>(Widget{"Main/Name", Role::field, {{Property::label, "Name"}}})});
  for (const auto& [condition, found] :
       std::map<std::string, std::string>{{"Main/It is: on is checked", ""},
                                          {"Main/It is: on is not checked", "Main/It is: on is checked"},
                                          {"Main/Name is enabled", ""},
                                          {"Main/Name is not enabled", "Main/Name is not disabled"},
                                          {"Main/Name is empty", ""},
                                          {"Main/Name is not empty", "Main/Name is \"\""},
                                          {"Main/Name:label contains \"am\"", ""},
                                          {"Main/Name does not change", ""},
                                          {"Main/List:rows is 3", ""},
                                          {"Main/List:rows is \"a \\\"b\\\"\"", "Main/List is \"3\""},
                                          {"Main/Gone is missing", ""},
                                          {"Main/Gone is not checked", "there is no such widget"},
                                          {"Main/List is not there", "Main/List is there"}}) {
    EXPECT_EQ(find_breach(Condition::parse(condition), state, state, {}).value_or(Breach{}).found, found)
        << condition;
  }
  for (const char* wrong :
       {"", "Main/OK", "is enabled", "Main/OK is enabeld", "Main/OK is", "Main/OK is \"", "Main/OK \"a\""})
    EXPECT_THROW(Condition::parse(wrong), Error) << wrong;
}

TEST_F(Guided, ARecordedTestJoinsTheBaselineAndThenGuardsItsStates) {
  record();
  add_recording(SpyRecording::Use::test,
                {"click Main/Add", "click Main/Add", "click Main/Add", "click Main/Add"});
  const Trace trace = run();
  EXPECT_THAT(headlines_of(trace), ElementsAre("the recorded test of 4 events is not in the baseline yet"));
  approve(trace);
  EXPECT_THAT(headlines_of(run()), IsEmpty());
  gui["Main/Add"].action = [](Turn& turn) { turn.memory["count"] += turn.memory["count"] == 3 ? 7 : 1; };
  EXPECT_THAT(headlines_of(run()), ElementsAre(HasSubstr("Count: 10")));
}

TEST_F(Guided, WhatVariesOnlyInARecordedTestIsMasked) {
  gui["Main/Add"].action = [](Turn& turn) {
    if (++turn.memory["count"] == 4) turn.memory["wrap"] = never_the_same();
  };
  add_recording(SpyRecording::Use::test,
                {"click Main/Add", "click Main/Add", "click Main/Add", "click Main/Add"});
  EXPECT_THAT(record().notes, IsEmpty());
  EXPECT_THAT(headlines_of(run()), IsEmpty());
}

TEST_F(Guided, ARecordingForCoverageIsPerformedButExpectsNothing) {
  record();
  const std::uint64_t triples = event_coverage(run(), 3).front().cells[2].covered;
  add_recording(SpyRecording::Use::coverage, {"click Main/Add", "click Main/Add", "click Main/Add"});
  record();
  gui["Main/Add"].action = [](Turn& turn) { turn.memory["count"] += turn.memory["count"] == 2 ? 7 : 1; };
  const Trace trace = run();
  EXPECT_THAT(headlines_of(trace), IsEmpty());
  EXPECT_EQ(event_coverage(trace, 3).front().cells[2].covered, triples + 1);
}

TEST_F(Guided, ARecordingThatCannotBePerformedIsReported) {
  add_recording(SpyRecording::Use::test, {"click Main/Add", "click Main/Gone"});
  EXPECT_THAT(record().notes,
              Contains(HasSubstr("mine cannot be performed from its step 2 on, click Main/Gone")));
}

}  // namespace
}  // namespace dart

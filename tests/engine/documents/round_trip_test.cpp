// Every document gives back what was put into it.

#include <format>

#include "engine/documents/trace_document.h"
#include "engine/support/files.h"
#include "tests/engine/fake/bench.h"
#include "tests/engine/fake/dice.h"
#include "tests/non_empty.h"
#include "tests/temporary_folder.h"

namespace dart {
namespace {

constexpr int seeds = 60;

// Each event has its own step in the suite, as a ripped one has.
GuiModel random_model(Dice& dice, const Suite& suite) {
  GuiModel gui;
  const std::vector<std::string> components{"Main", "main", "added-1", "a/b " + dice.text()};
  for (const std::string& name : components) gui.components[name] = {dice.pick(components), dice.text()};
  for (StepIndex step = 2; step < suite.size(); ++step) {
    if (dice.one_in(4)) continue;
    const Sequence reach = suite.sequence_to(suite[step].parent);
    gui.events[suite[step].event] = {
        .component = components[dice.one_in(2) ? 0 : dice.below(components.size())],
        .kind = static_cast<EventClass>(dice.below(event_class_names.size())),
        .label = dice.text(),
        .reach = reach,
        .menu = dice.one_in(3) ? reach.back() : Event(),
        .opens = dice.text(),
        .initial = dice.one_in(2),
        .touches = dice.one_in(2) ? 0 : suite[step].event.hash()};
  }
  for (auto& [event, known] : gui.events) {
    for (const auto& [next, facts] : gui.events) {
      const bool may_follow = known.kind != EventClass::menu_open && facts.component == known.component;
      if (may_follow && dice.one_in(2)) known.follows.push_back(next);
    }
  }
  gui.untested[dice.event()] = "because " + dice.text();
  gui.renames[dice.path()] = dice.path();
  return gui;
}

Mask random_mask(Dice& dice) { return {dice.event(), dice.path(), "text", dice.text()}; }

Difference random_difference(Dice& dice) {
  return {static_cast<Difference::Kind>(dice.below(difference_names.size())), dice.path(), dice.text(),
          dice.text(), dice.text()};
}

void expect_same(const Suite& read, const Suite& written) {
  ASSERT_EQ(read.size(), written.size());
  for (StepIndex index = 1; index < written.size(); ++index) {
    const auto facts = [](const Step& step) {
      return std::tie(step.event, step.purpose, step.length, step.change);
    };
    ASSERT_TRUE(facts(read[read.find(written[index].id).value()]) == facts(written[index]))
        << written[index].event.id();
  }
}

void expect_same(const GuiModel& read, const GuiModel& written) {
  ASSERT_EQ(read.events.size(), written.events.size());
  for (const auto& [event, known] : non_empty(written.events)) {
    const auto facts = [](const GuiEvent& of) {
      return std::tie(of.component, of.kind, of.label, of.reach, of.menu, of.opens, of.initial, of.touches,
                      of.follows);
    };
    ASSERT_TRUE(facts(read.events.at(event)) == facts(known)) << event.id();
  }
  for (const auto& [name, component] : non_empty(written.components)) {
    EXPECT_EQ(read.components.at(name).title, component.title);
    EXPECT_EQ(read.components.at(name).parent, component.parent);
  }
  EXPECT_TRUE(read.untested == written.untested);
  EXPECT_EQ(read.renames, written.renames);
}

TEST(RoundTrip, OfABaseline) {
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    Baseline written = empty_baseline({.record = static_cast<Level>(seed % 4), .geometry = dice.one_in(2)});
    written.suite = dice.suite(40);
    written.gui = random_model(dice, written.suite);
    written.masks = {random_mask(dice)};
    written.known_failures = {{"SIGSEGV in " + dice.text(),
                               written.suite[7].id,
                               dice.one_in(2),
                               {written.suite[7].id, written.suite[9].id},
                               {written.suite[7].event},
                               dice.one_in(2)}};
    written.provenance = {{"toolkit", dice.text()}};

    const Documents documents = baseline_documents(written);
    const Baseline read = read_baseline(documents, "baseline");
    expect_same(read.suite, written.suite);
    expect_same(read.gui, written.gui);
    const auto rest = [](const Baseline& of) {
      return std::tie(of.level, of.properties, of.verbs, of.masks, of.known_failures, of.provenance);
    };
    EXPECT_TRUE(rest(read) == rest(written));
    EXPECT_EQ(baseline_documents(read), documents);
  }
}

TEST(RoundTrip, OfTheStagesFiles) {
  const TemporaryFolder folder;
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Suite suite = dice.suite(20);
    const GuiModel gui = random_model(dice, suite);
    write_file(folder / "suite.xml", suite_document(suite));
    write_file(folder / "gui.xml", gui_document(gui, suite));
    expect_same(read_suite_document(folder / "suite.xml"), suite);
    expect_same(read_gui_document(folder / "gui.xml"), gui);
  }
}

TEST(RoundTrip, OfATestLongerThanXmlCanNest) {
  const TemporaryFolder folder;
  Suite suite;
  suite.add(Sequence(500, Event(Verb::click, "Main/Add")), suite.add(sequence_of({})));
  write_file(folder / "suite.xml", suite_document(suite));
  expect_same(read_suite_document(folder / "suite.xml"), suite);
}

TEST(RoundTrip, OfABaselineThatIsSplitIntoParts) {
  Baseline written = empty_baseline({});
  const auto key = [](int number) { return Event(Verb::click, std::format("Main/{}", number)); };
  const StepIndex start = written.suite.add(sequence_of({}));
  for (int pair = 0; pair < 150 * 150; ++pair) written.suite.add({key(pair / 150), key(pair % 150)}, start);
  const Documents documents = baseline_documents(written);
  EXPECT_GT(documents.size(), 10);
  expect_same(read_baseline(documents, "baseline").suite, written.suite);
}

Trace random_trace(Dice& dice) {
  Trace trace{.application = dice.text(),
              .command = {"app", "", dice.text()},
              .recording = dice.one_in(2),
              .cancelled = dice.one_in(2),
              .baseline = "digest",
              .provenance = {{"toolkit", dice.text()}},
              .baseline_provenance = {{"toolkit", dice.text()}},
              .seconds = 1.5,
              .left_out = 1'234'567,
              .suite = dice.suite(20),
              .masks = {random_mask(dice)},
              .masks_for_new_tests = {random_mask(dice)},
              .notes = {dice.text()},
              .failure = dice.text()};
  trace.gui = random_model(dice, trace.suite);
  trace.findings = {
      {.id = "c0ffee",
       .kind = Finding::Kind::hang,
       .headline = dice.text(),
       .step = 9,
       .differences = {random_difference(dice)},
       .masks = {random_mask(dice)},
       .fault = Fault{Fault::Kind::hang, dice.text(), {{dice.text(), dice.text(), dice.text(), 12345, true}}},
       .output = dice.text(),
       .screenshots = {"end.png"},
       .tests = 99'999}};
  while (trace.results.size() < trace.suite.size()) {
    trace.results.push_back({.verdict = static_cast<Verdict>(dice.below(verdict_names.size())),
                             .from_snapshot = dice.one_in(2),
                             .finding = dice.one_in(2) ? std::optional(0U) : std::nullopt,
                             .differences = {random_difference(dice)}});
  }
  return trace;
}

TEST(RoundTrip, OfATrace) {
  const TemporaryFolder folder;
  for (int seed = 0; seed < seeds && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const Trace written = random_trace(dice);
    write_file(folder / "trace.xml", trace_document(written));
    const Trace read = read_trace_document(folder / "trace.xml");

    expect_same(read.suite, written.suite);
    expect_same(read.gui, written.gui);
    const auto run = [](const Trace& of) {
      const Finding& finding = of.findings.at(0);
      return std::tie(of.application, of.command, of.recording, of.cancelled, of.baseline, of.provenance,
                      of.baseline_provenance, of.seconds, of.left_out, of.masks, of.masks_for_new_tests,
                      of.notes, of.failure, finding.headline, of.suite[finding.step].id, finding.differences,
                      finding.masks, finding.fault.value().stack, finding.output, finding.screenshots,
                      finding.tests);
    };
    EXPECT_TRUE(run(read) == run(written));
    for (StepIndex step = 1; step < written.suite.size(); ++step) {
      const auto facts = [](const StepResult& of) {
        return std::tie(of.verdict, of.from_snapshot, of.finding, of.differences);
      };
      EXPECT_TRUE(facts(read.results[*read.suite.find(written.suite[step].id)]) ==
                  facts(written.results[step]));
    }
  }
}

}  // namespace
}  // namespace dart

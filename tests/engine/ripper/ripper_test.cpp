#include "engine/ripper/revealers.h"
#include "engine/trace/event_coverage.h"
#include "tests/engine/fake/bench.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using Ripping = Bench;

TEST_F(Ripping, ClassesEachEventByWhatItDid) {
  const GuiModel model = record().gui;
  const auto class_of = [&](const char* event) { return model.events.at(Event::parse(event)).kind; };
  EXPECT_EQ(class_of("menu Main/File"), EventClass::menu_open);
  EXPECT_EQ(class_of("click Main/Add"), EventClass::system_interaction);
  EXPECT_EQ(class_of("menu Main/Help/About"), EventClass::restricted_focus);
  EXPECT_EQ(class_of("click Preferences/OK"), EventClass::termination);
  EXPECT_EQ(class_of("menu Main/File/Quit"), EventClass::termination);
  EXPECT_EQ(model.components.at("Preferences").parent, "Main");
}

TEST_F(Ripping, FindsWhatEnablesAnEventAndListsWhatItLeftOut) {
  gui["Main/Reset"].look = shows(Property::disabled, std::string(flag_set));
  settings.tests.skip = {"*/Quit"};
  const GuiModel model = record().gui;
  EXPECT_TRUE(model.events.at(Event::parse("menu Main/Edit/Undo")).reach ==
              sequence_of({"click Main/Add", "menu Main/Edit"}));
  EXPECT_EQ(model.untested.at(Event::parse("click Main/Reset")), "never enabled");
  EXPECT_EQ(model.untested.at(Event::parse("menu Main/File/Quit")), "skipped");
}

TEST_F(Ripping, GivesTestsForEverySequenceThatExists) {
  for (const bool count_menus : {false, true}) {
    settings.tests.count_menus = count_menus;
    for (const MatrixRow& row : non_empty(event_coverage(record(), 2))) {
      for (const MatrixCell& cell : non_empty(row.cells))
        EXPECT_EQ(cell.covered, cell.exist) << row.component << count_menus;
    }
  }
}

TEST_F(Ripping, FollowsAFindWithTheEventsThatShowHiddenState) {
  gui.add("Main/Store", Role::button, [](Turn& turn) { turn.memory["stored"] = turn.memory["count"]; });
  gui.add("Main/Recall", Role::button, [](Turn& turn) { turn.memory["count"] = turn.memory["stored"]; });
  Suite tree;
  Observations seen;
  const StepIndex find = tree.add(sequence_of({"click Main/Add", "click Main/Store", "click Main/Reset"}));
  tree.add(sequence_of({"click Main/Recall"}));
  tree.add(sequence_of({"click Main/Add", "click Main/Reset", "click Main/Recall"}));
  tree.add(sequence_of({"click Main/Add", "click Main/Store", "click Main/Recall"}));
  tree.add(sequence_of({"click Main/Add", "click Main/Recall"}));
  with_executor([&](Executor& executor) {
    executor.observe_all(tree, seen);
    const auto added = follow_with_revealers(executor, settings.tests, {}, tree, seen, {find}, 10);
    ASSERT_EQ(added.size(), 1);
    EXPECT_EQ(tree[added[0]].parent, find);
    EXPECT_EQ(tree[added[0]].event.id(), "click Main/Recall");
  });
}

TEST_F(Ripping, GoesOnFromADialogIntoItsParent) {
  gui["Main/Add"].action = [](Turn& turn) {
    if (turn.memory["wrap"] != 0) turn.crash_in("wrap");
  };
  EXPECT_THAT(findings_of(record()),
              testing::ElementsAre("failing crash at menu Main/Edit/Preferences > click Preferences/Toggle > "
                                   "click Preferences/OK > click Main/Add"));
}

}  // namespace
}  // namespace dart

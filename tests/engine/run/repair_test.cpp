// The suite follows a GUI that changes.
#include <format>

#include "tests/engine/fake/bench.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Repair : public Bench {
 protected:
  void SetUp() override { record(); }

  // The change is one finding, costs no test, and is settled by approving it.
  void expect_followed(const std::string& headline) {
    const std::size_t tests = baseline().suite.test_count();
    const Trace trace = run();
    EXPECT_THAT(headlines_of(trace), ElementsAre(headline));
    EXPECT_EQ(tests_with(Verdict::blocked, trace), 0);
    expect_settled(trace);
    EXPECT_GE(baseline().suite.test_count(), tests);
  }

  void expect_settled(const Trace& trace) {
    approve(trace);
    const Trace next = run();
    EXPECT_THAT(headlines_of(next), IsEmpty());
    EXPECT_EQ(tests_with(Verdict::passed, next), baseline().suite.test_count());
  }
};

TEST_F(Repair, FollowsARelabelledButtonAgainAndBack) {
  gui.move("Main/Add", "Main/Increase");
  expect_followed("Main/Add was renamed to Main/Increase");
  gui.move("Main/Increase", "Main/More");
  expect_followed("Main/Increase was renamed to Main/More");
  gui.move("Main/More", "Main/Add");
  expect_followed("Main/More was renamed to Main/Add");
  EXPECT_THAT(baseline().gui.renames, IsEmpty());
}

TEST_F(Repair, FollowsARenamedMenuWithItsItems) {
  gui.move("Main/Edit", "Main/Change");
  expect_followed("Main/Edit was renamed to Main/Change");
}

TEST_F(Repair, FollowsARenamedDialog) {
  gui.move("About", "Credits");
  gui["Main/Help/About"].action = opens("Credits");
  expect_followed("About was renamed to Credits");
}

TEST_F(Repair, FollowsAnItemToAnotherMenu) {
  gui.move("Main/Edit/Preferences", "Main/File/Preferences");
  expect_followed("Main/Edit/Preferences was moved to Main/File/Preferences");
}

TEST_F(Repair, FollowsARelabelledItemToAnotherMenu) {
  gui.move("Main/Edit/Preferences", "Main/Edit/Options");
  approve(run());
  gui.move("Main/Edit/Options", "Main/File/Options");
  expect_followed("Main/Edit/Options was moved to Main/File/Options");
}

TEST_F(Repair, StillFindsARegressionInARenamedButton) {
  gui.move("Main/Add", "Main/Increase");
  gui["Main/Increase"].action = [](Turn& turn) { turn.memory["count"] += 2; };
  const Trace trace = run();
  EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr("renamed"), HasSubstr("Count: 2")));
  approve(trace, "*renamed*");
  EXPECT_THAT(findings_of(run()), ElementsAre("failing difference at click Main/Increase"));
}

TEST_F(Repair, ShowsAMatchThatIsInDoubtAsARemovalAndAdditions) {
  gui.move("Main/Reset", "Main/Clear");
  gui.add_counter("Main/Other", "other");
  const Trace trace = run();
  ASSERT_EQ(trace.findings.size(), 1);
  std::vector<Difference::Kind> kinds;
  for (const Difference& difference : trace.findings[0].differences) kinds.push_back(difference.kind);
  EXPECT_THAT(kinds,
              ElementsAre(Difference::Kind::added, Difference::Kind::added, Difference::Kind::removed));
  expect_settled(trace);
}

TEST_F(Repair, DropsOnlyTheTestsOfARemovedButton) {
  const Suite before = baseline().suite;
  gui.remove("Main/Reset");
  const Trace trace = run();
  EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr("Main/Reset is missing")));
  EXPECT_EQ(tests_with(Verdict::blocked, trace), tests_with("click Main/Reset", before));
  expect_settled(trace);
  EXPECT_EQ(baseline().suite.test_count(), before.test_count() - tests_with("click Main/Reset", before));
  EXPECT_EQ(baseline().gui.find(Event::parse("click Main/Reset")), nullptr);
}

TEST_F(Repair, GivesTestsToANewButtonThatThenGuardIt) {
  gui.add("Main/Double", Role::button, [](Turn& turn) { turn.memory["count"] *= 2; });
  const Trace trace = run();
  EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr("Main/Double is there")));
  EXPECT_GT(tests_with(Verdict::recorded, trace), 5);
  expect_settled(trace);
  gui["Main/Double"].action = {};
  EXPECT_THAT(findings_of(run()), ElementsAre("failing difference at click Main/Add > click Main/Double"));
}

TEST_F(Repair, GivesTestsToANewItemThatHasToBeEnabled) {
  gui.add("Main/Edit/Halve", Role::menu_item, [](Turn& turn) { turn.memory["count"] /= 2; });
  gui["Main/Edit/Halve"].look = gui["Main/Edit/Undo"].look;
  expect_settled(run());
  EXPECT_GT(tests_with("menu Main/Edit/Halve", baseline().suite), 0);
}

TEST_F(Repair, RipsWhatOnlyTheNewTestsTurnUp) {
  gui.add("Main/Check", Role::button, [](Turn& turn) {
    if (turn.memory["count"] > 0) opens("Warning")(turn);
  });
  gui.add("Warning", Role::dialog);
  gui.add("Warning/OK", Role::button, gui["About/Close"].action);
  expect_settled(run());
  EXPECT_GT(tests_with("click Warning/OK", baseline().suite), 0);
}

TEST_F(Repair, JudgesANewDialogByItsCrashes) {
  gui.add("Main/File/Print", Role::menu_item, opens("Print"));
  gui.add("Print", Role::dialog);
  gui.add("Print/Go", Role::button, crashes_in("print"));
  const Trace trace = run();
  EXPECT_THAT(findings_of(trace), ElementsAre("failing crash at menu Main/File/Print > click Print/Go",
                                              "failing difference at start application"));
  approve(trace, "*is there*");
  EXPECT_THAT(findings_of(run()), ElementsAre("failing crash at menu Main/File/Print > click Print/Go"));
}

TEST_F(Repair, FindsAnotherWayToADialogWhoseOpenerWent) {
  gui.remove("Main/Help");
  gui.add("Main/Info", Role::button, opens("About"));
  expect_settled(run());
  EXPECT_GT(tests_with("click About/Close", baseline().suite), 0);
}

class Split : public Repair {
 protected:
  void SetUp() override {
    gui.add_counter("Preferences/Extra", "count");
    record();
    gui.add("Advanced", Role::dialog);
    gui.add("Advanced/Done", Role::button, gui["Preferences/Cancel"].action);
    gui.add("Preferences/More", Role::button, opens("Advanced"));
    gui.move("Preferences/Extra", "Advanced/Extra");
  }
};

TEST_F(Split, TheTestsOfAWidgetFollowItIntoANewDialog) {
  const int tests = tests_with("click Preferences/Extra", baseline().suite);
  const Trace trace = run();
  EXPECT_EQ(trace.findings.size(), 1);
  EXPECT_THAT(trace.notes, ElementsAre(HasSubstr(std::format("blocks, {} went that way", tests))));
  expect_settled(trace);
  EXPECT_TRUE(baseline().suite.find(
      sequence_of({"menu Main/Edit", "menu Main/Edit/Preferences", "click Preferences/More",
                   "click Advanced/Extra", "click Advanced/Done", "click Preferences/Toggle"})));
}

TEST_F(Split, ARegressionInTheMovedWidgetOutlastsApprovingTheMove) {
  gui["Advanced/Extra"].action = [](Turn& turn) { turn.memory["count"] += 2; };
  const Trace trace = run();
  EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr("Preferences/"), HasSubstr("Count: 2")));
  approve(trace, "Preferences/*");
  EXPECT_THAT(headlines_of(run()), ElementsAre(HasSubstr("Count: 2")));
}

TEST_F(Repair, TheTestsOfAWidgetFollowItOntoANewTab) {
  const auto add_tab = [&](const std::string& tab, int page, const std::string& widget) {
    gui.add(tab, Role::tab, [page](Turn& turn) { turn.memory["page"] = page; });
    gui[tab].look = [page](const Memory& memory, Widget& look) {
      look.set(Property::selected, memory.value("page") == page ? flag_set : "");
    };
    gui.move("Main/" + widget, tab + '/' + widget);
    gui[tab + '/' + widget].look = [page](const Memory& memory, Widget& look) {
      look.set(Property::hidden, memory.value("page") == page ? "" : flag_set);
    };
  };
  add_tab("Main/Basic", 0, "Add");
  add_tab("Main/More", 1, "Reset");
  const Trace trace = run();
  EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr("Main/Basic is there"), HasSubstr("Add was moved")));
  EXPECT_THAT(trace.notes, ElementsAre(HasSubstr("Main/Reset has moved to Main/More/Reset")));
  expect_settled(trace);
  EXPECT_TRUE(baseline().suite.find(
      sequence_of({"select Main/More", "click Main/More/Reset", "select Main/Basic", "click Main/Add"})));
}

struct Edit {
  const char* name;
  std::function<void(FakeGui&)> make;
};

Edit moving(const char* from, const char* to) {
  return {to, [=](FakeGui& gui) { gui.move(from, to); }};
}

Edit removing(const char* path) {
  return {path, [=](FakeGui& gui) { gui.remove(path); }};
}

Edit adding(const char* path, Role role) {
  return {path, [=](FakeGui& gui) { gui.add(path, role, [](Turn& turn) { turn.memory["count"] += 3; }); }};
}

void split_preferences(FakeGui& gui) {
  gui.add("Advanced", Role::dialog);
  gui.add("Advanced/Done", Role::button, gui["Preferences/Dismiss"].action);
  gui.add("Preferences/More", Role::button, opens("Advanced"));
  gui.move("Preferences/Extra", "Advanced/Extra");
}

std::vector<Edit> twenty_edits() {
  return {
      moving("Main/Reset", "Main/Clear"),
      adding("Main/Triple", Role::button),
      moving("Main/File/New", "Main/Edit/New"),
      moving("Preferences/Cancel", "Preferences/Dismiss"),
      adding("Preferences/Extra", Role::button),
      {"reorder", [](FakeGui& gui) { std::ranges::reverse(gui.controls); }},
      moving("Main/Help", "Main/Support"),
      moving("Main/Edit/Preferences", "Main/File/Preferences"),
      {"split", split_preferences},
      adding("Main/Edit/Paste", Role::menu_item),
      moving("Main/File", "Main/Document"),
      removing("Main/Triple"),
      moving("Main/Edit/New", "Main/Edit/Start Again"),
      moving("Main/Support/About", "Main/Document/About"),
      removing("Main/Support"),
      moving("Main/Edit/Start Again", "Main/Document/Start Again"),
      adding("Main/Reset", Role::button),
      moving("About/Close", "About/Done"),
      removing("Main/Edit/Paste"),
      moving("Main/Document/Preferences", "Main/Edit/Preferences"),
  };
}

TEST_F(Repair, KeepsItsTestsAndFindsAHiddenRegressionThroughTwentyChanges) {
  int survivors = 0;
  int ran = 0;
  for (const auto& [name, make] : non_empty(twenty_edits())) {
    SCOPED_TRACE(name);
    make(gui);
    const FakeGui good = gui;
    gui["Preferences/Toggle"].action = [](Turn& turn) { turn.memory["pending"] = 42; };
    EXPECT_THAT(headlines_of(run()), Contains(HasSubstr("Pending: 42")));

    gui = good;
    const Suite before = baseline().suite;
    const Trace trace = run();
    if (!trace.findings.empty()) expect_settled(trace);
    const GuiModel now = baseline().gui;
    for (StepIndex step = 1; step < before.size(); ++step) {
      const auto still_exists = [&](Event event) {
        return event.verb() == Verb::start || now.find(event) != nullptr;
      };
      if (!before[step].is_test() || !std::ranges::all_of(before.sequence_to(step), still_exists)) continue;
      ++survivors;
      if (trace.suite[*trace.suite.find(before[step].id)].change) ++ran;
    }
  }
  RecordProperty("ran", ran);
  RecordProperty("survivors", survivors);
  EXPECT_GE(ran * 100, survivors * 95);
}

}  // namespace
}  // namespace dart

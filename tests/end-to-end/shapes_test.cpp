// The shapes that real bugs and real applications have.
#include "tests/end-to-end/user_project.h"
#include "tests/non_empty.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Shapes : public UserProject {
 protected:
  void use_shape(const std::string& variant) { use(fixture("shapes-qt"), variant); }

  void expect_found_with_defaults(const std::string& variant, const std::string& sequence,
                                  const std::string& function) {
    tests = default_tests;
    use_shape(variant);
    const Trace trace = run(1);
    EXPECT_THAT(findings_of(trace), ElementsAre("failing crash at " + sequence));
    EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr(function)));
  }

  Trace run_with_wrong(const std::string& variant) {
    use_shape(variant);
    run(0);
    EXPECT_THAT(findings_of(run(0)), IsEmpty());
    use_shape(variant + ",wrong");
    return run(1);
  }
};

TEST_F(Shapes, AnActionLeftEnabledWithNoDocument) {
  expect_found_with_defaults("no-document", "menu Main/File/Close > menu Main/Tools/Word Count",
                             "count_words");
}

TEST_F(Shapes, TheMainWindowClosedUnderAModelessOne) {
  expect_found_with_defaults("modeless", "click Main/Find > close Main", "search_document");
}

TEST_F(Shapes, AnItemThatIsThereOnlyOnceItsMenuOpens) {
  expect_found_with_defaults("menu-opens", "click Main/Add Bookmark > menu Main/Go/Bookmark",
                             "go_to_bookmark");
}

TEST_F(Shapes, AModeSwitchedThereAndBack) {
  expect_found_with_defaults("mode-switch", "click Main/Preview > click Main/Preview", "leave_preview");
}

TEST_F(Shapes, ACrashThatNeedsSixEvents) {
  expect_found_with_defaults("six-events",
                             "click Main/Order > click Main/Pay > click Main/Pick > click Main/Pack > click "
                             "Main/Address > click Main/Ship",
                             "ship_order");
}

TEST_F(Shapes, ALabelThatATimerUpdatesLate) {
  tests = default_tests;
  const Trace trace = run_with_wrong("late-label");
  EXPECT_THAT(findings_of(trace), ElementsAre("failing difference at click Main/Start"));
  EXPECT_THAT(headlines_of(trace), ElementsAre(R"(Main/Status: text is "Failed", expected "Done")"));
}

TEST_F(Shapes, ARandomNumberIsMaskedAndHidesNothingElse) {
  const Trace trace = run_with_wrong("random");
  EXPECT_THAT(headlines_of(trace), ElementsAre(R"(Main/Status: text is "Failed", expected "Done")"));
  EXPECT_THAT(trace.masks, ElementsAre(testing::Field(&Mask::value, "Took # ms")));
}

TEST_F(Shapes, FilesWrittenAndProgramsStartedArePartOfTheOracle) {
  const Trace trace = run_with_wrong("effects");
  EXPECT_THAT(findings_of(trace), ElementsAre("failing difference at click Main/Export",
                                              "failing difference at click Main/Manual"));
  EXPECT_THAT(headlines_of(trace), ElementsAre(testing::MatchesRegex("the application wrote .*report.tmp"),
                                               "the application no longer starts fixture-manual-viewer"));
}

TEST_F(Shapes, SavedTextAndChosenFontsAndColoursArePartOfTheOracle) {
  tests = "{lengths: {1: all}, verbs: [click, answer], across: 0, explore: 0}";
  EXPECT_THAT(
      headlines_of(run_with_wrong("documents")),
      testing::UnorderedElementsAre(HasSubstr(R"(saved "new.txt: Dear reade\nSaved by)"),
                                    HasSubstr(R"(saved "new: Dear reade\nSaved by)"),
                                    HasSubstr(R"(expected "DejaVu Serif 17")"), HasSubstr("#3366cc")));
  use_shape("documents,version");
  run(0);
}

TEST_F(Shapes, ASettingThatIsForgottenShowsAfterARestart) {
  tests = "{lengths: {1: all}, across: 0, explore: 1000}";
  const Trace trace = run_with_wrong("settings");
  EXPECT_THAT(findings_of(trace), ElementsAre(HasSubstr("restart Main > click Main/Options")));
  EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr("Options/Wrap")));
}

TEST_F(Shapes, AScenarioCanRestartTheApplication) {
  tests = "{lengths: {1: all}, verbs: [click], across: 0, explore: 0}";
  sections =
      "scenarios: {application: {steps: [click Main/Options, click Options/Wrap, close Options, restart "
      "Main]}}";
  EXPECT_THAT(headlines_of(run_with_wrong("settings")), ElementsAre(HasSubstr("Options/Wrap")));
}

TEST_F(Shapes, SeparatorsAndTheFontsOfMenuItemsArePartOfTheOracle) {
  tests = "{lengths: {1: all}, verbs: [menu], across: 0, explore: 0}";
  use_shape("menu-layout");
  run(0);
  use_shape("menu-layout,wrong");
  run(1);
  EXPECT_THAT(read_file(folder.path() / "dart-out/junit.xml"),
              testing::AllOf(HasSubstr("Main/Format: separators"), HasSubstr("Main/Format/Bold: font")));
}

TEST_F(Shapes, ASplashScreenAndAFirstRunDialogAreGotPast) {
  use_shape("splash");
  run(0);
  const GuiModel gui = baseline().gui;
  EXPECT_THAT(gui.events.at(Event::parse("click Main/Greet")).reach, testing::SizeIs(2));
  EXPECT_NE(gui.find(Event::parse("click Welcome/Continue")), nullptr);
  EXPECT_THAT(findings_of(run(0)), IsEmpty());
}

TEST_F(Shapes, AGuiThatGrowsWithoutEndIsRippedOnlySoFar) {
  tests = "{lengths: {1: all, 2: 30}, explore: 300}";
  use_shape("new-tab");
  run(0);
  const GuiModel gui = baseline().gui;
  EXPECT_LT(gui.events.size(), 100);
  EXPECT_THAT(gui.untested, Contains(testing::Pair(testing::_, HasSubstr("more of a kind"))));
  EXPECT_THAT(findings_of(run(0)), IsEmpty());
}

TEST_F(Shapes, FilesAreTheSameFromSnapshotsAsFromColdStarts) {
  tests = "{lengths: {1: all, 2: 30, 3: 20}, verbs: [click], explore: 0}";
  use_shape("files");
  const Trace warm = run(0);
  EXPECT_THAT(warm.cold, IsEmpty());
  EXPECT_THAT(warm.masks, IsEmpty());
  const Documents from_snapshots = baseline_files();
  const Trace cold = run(0, {"--record", "--cold"});
  EXPECT_EQ(baseline_files(), from_snapshots);
  EXPECT_TRUE(std::ranges::any_of(warm.results, &StepResult::from_snapshot));
  EXPECT_TRUE(std::ranges::none_of(cold.results, &StepResult::from_snapshot));
}

TEST_F(Shapes, ThePapersFigure2GivesItsRows) {
  tests = "{lengths: {1: all}, verbs: [click], across: 0, explore: 0}";
  use(fixture("figure2-qt"));
  run(0);
  std::map<std::string, Words> existing;
  std::istringstream table(succeed({"matrix"}));
  for (std::string component, length, exist, rest;
       table >> component >> length >> exist && std::getline(table, rest);) {
    existing[component].push_back(exist);
  }
  EXPECT_THAT(existing["FileOpen"], ElementsAre("10", "80", "640", "5,120"));
  EXPECT_THAT(existing["Print"], ElementsAre("12", "108", "972", "8,748"));
  EXPECT_THAT(existing["Properties"], ElementsAre("13", "143", "1,573", "17,303"));
}

using Galculator = UserProject;

TEST_F(Galculator, RecordsASmallBaselineAndPassesIt) {
  REQUIRE_PACKAGE(find_program("galculator"), "galculator");
  tests = "{lengths: {1: all, 2: 300}, verbs: [click, menu], across: 0, explore: 0}";
  use("galculator");
  EXPECT_LE(dart_ci({"run"}).status.code, 1);
  // It has crashes of its own.
  succeed({"approve", "--crashes"});
  const Trace trace = run(0);
  EXPECT_THAT(findings_of(trace), testing::Each(testing::StartsWith("known crash")));
  EXPECT_GT(tests_with(Verdict::passed, trace), 300);
  EXPECT_LE(trace.masked_properties * 100, trace.properties);
  std::size_t bytes = 0;
  for (const auto& [name, content] : non_empty(baseline_files())) bytes += content.size();
  EXPECT_LE(bytes / trace.suite.test_count(), 500);
  RecordProperty("bytes_per_test", static_cast<int>(bytes / trace.suite.test_count()));
}

}  // namespace
}  // namespace dart

// The same application and the same faults, in each toolkit.
#include "tests/end-to-end/user_project.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Conformance : public UserProject, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override {
    use(program());
    run(0);
  }

  static std::string program() { return fixture(std::string("conformance-") + GetParam()); }

  Finding expect_one_finding(const std::string& variant, const std::string& where, const std::string& what) {
    SCOPED_TRACE(variant);
    const Documents recorded = baseline_files();
    use(program(), variant);
    const Trace trace = run(1);
    EXPECT_THAT(findings_of(trace), ElementsAre(where));
    EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr(what)));
    EXPECT_EQ(baseline_files(), recorded);
    expect_valid_junit();
    const Finding& finding = trace.findings.at(0);
    EXPECT_GT(finding.cold_showings, 0);
    EXPECT_THAT(read_file(folder / "dart-out" / finding.screenshots.at(0)), testing::StartsWith("\x89PNG"));
    return finding;
  }
};

TEST_P(Conformance, IsRippedWholeAndPassesAgain) {
  const Baseline recorded = baseline();
  for (const char* dialog : {"About", "Preferences"})
    EXPECT_EQ(recorded.gui.components.at(dialog).parent, "Main");
  for (const char* event : {"menu Main/Edit/Cut", "menu Main/Edit/Paste", R"(type Main/Editor "word")"}) {
    EXPECT_NE(recorded.gui.find(Event::parse(event)), nullptr) << event;
  }
  EXPECT_THAT(recorded.masks, IsEmpty());
  const Trace trace = run(0);
  EXPECT_THAT(findings_of(trace), IsEmpty());
  EXPECT_EQ(tests_with(Verdict::passed, trace), recorded.suite.test_count());
  expect_valid_junit();
}

TEST_P(Conformance, ACrashOrAHangIsOneFindingWithItsStack) {
  const Finding crash =
      expect_one_finding("crash", "failing crash at click Main/Reset", "SIGSEGV in fixture::reset_count");
  EXPECT_THAT(blamed_frame(crash.fault.value())->file, HasSubstr("behaviour.cpp"));
  application = "  timeouts: {step: 2s}";
  expect_one_finding("hang", "failing hang at click Main/Reset", "in fixture::reset_count");
}

TEST_P(Conformance, EachOtherFaultIsOneFindingAtItsStep) {
  expect_one_finding("wrong-text", "failing difference at click Main/Add",
                     R"(Main/Count: text is "Count: 2")");
  expect_one_finding("disabled", "failing difference at start application",
                     "Main/Edit/Select All is disabled");
  expect_one_finding("missing-dialog", "failing difference at menu Main/Help/About", "About is missing");
  expect_one_finding("covered", "failing blocked at click Main/Add", "Main/Add did not receive the click");
  expect_one_finding("exit", "failing difference at click Main/Reset", "exited with status 3");
  const Finding critical =
      expect_one_finding("critical", "failing difference at click Main/Reset", "new critical");
  EXPECT_THAT(critical.output,
              testing::AnyOf(HasSubstr("The counter has no model"), HasSubstr("Gtk-CRITICAL")));
}

TEST_P(Conformance, ARelabelledButtonIsOneFindingAndASmallDiff) {
  start_repository();
  use(program(), "relabel");
  const Trace trace = run(1);
  EXPECT_THAT(headlines_of(trace), ElementsAre("Main/Add was renamed to Main/Increase"));
  EXPECT_EQ(tests_with(Verdict::blocked, trace), 0);
  succeed({"approve"});
  git({"add", "dart-baseline"});
  const std::string diff = git({"diff", "--cached"});
  EXPECT_THAT(std::ranges::count(diff, '\n'), AllOf(testing::Gt(0), testing::Lt(20))) << diff;
  RecordProperty("lines_of_diff", static_cast<int>(std::ranges::count(diff, '\n')));
  EXPECT_THAT(findings_of(run(0)), IsEmpty());
}

TEST_P(Conformance, ANewVersionNumberIsNoFinding) {
  use(program(), "version");
  EXPECT_THAT(findings_of(run(0)), IsEmpty());
  EXPECT_THAT(read_file(folder / "dart-out/trace.xml"), HasSubstr("2.10.0"));
}

INSTANTIATE_TEST_SUITE_P(, Conformance, testing::Values("qt6", "quick", "gtk3", "gtk4"),
                         [](const auto& info) { return info.param; });

// The other ways in: bindings of those toolkits, and the routes on which a step is dear.
struct Route {
  const char* name;
  const char* program;
  const char* toolkit;
  const char* crash;  // where it is, as far as its stack can tell
  const char* hang;
  const char* environment = "";
};

void PrintTo(const Route& route, std::ostream* out) { *out << route.name; }

class OtherRoutes : public UserProject, public testing::WithParamInterface<Route> {
 protected:
  void SetUp() override {
    tests = "{lengths: {1: all}, verbs: [click], across: 0, explore: 0}";
    environment = GetParam().environment;
  }

  static std::string program() { return fixture(std::string("conformance-") + GetParam().program); }
};

TEST_P(OtherRoutes, ACrashAHangAndAWrongStateAreEachFound) {
  use(program());
  EXPECT_THAT(run(0).provenance.at("toolkit"), HasSubstr(GetParam().toolkit));
  use(program(), "crash,wrong-text");
  EXPECT_THAT(headlines_of(run(1)),
              testing::UnorderedElementsAre(AllOf(HasSubstr("died with"), HasSubstr(GetParam().crash)),
                                            HasSubstr(R"(text is "Count: 2")")));
  application = "  timeouts: {step: 2s}";
  use(program(), "hang");
  const Trace hung = run(1, {"--filter", "*Reset"});
  EXPECT_THAT(findings_of(hung), ElementsAre("failing hang at click Main/Reset"));
  EXPECT_THAT(headlines_of(hung), ElementsAre(HasSubstr(GetParam().hang)));
}

constexpr const char* in_reset = "in fixture::reset_count";
constexpr const char* through_at_spi = "    DART_CI_ROUTE: at-spi";
INSTANTIATE_TEST_SUITE_P(
    , OtherRoutes,
    testing::Values(Route{"gtkmm", "gtkmm", "GTK 3", in_reset, in_reset},
                    Route{"wx", "wx", "GTK 3", in_reset, in_reset},
                    Route{"pyqt", "pyqt", "Qt 6", "SIGSEGV", "no answer"},
                    Route{"pygobject", "pygobject", "GTK 3", "SIGSEGV", "no answer"},
                    Route{"swing", "swing", "Swing",
                          "an uncaught java.lang.NullPointerException in Conformance.resetCount",
                          "in Conformance.resetCount"},
                    Route{"at_spi", "qt6", "through AT-SPI", in_reset, in_reset, through_at_spi}),
    [](const auto& info) { return info.param.name; });

class Routes : public UserProject {
 protected:
  // The events of a recording, which must have needed no mask.
  std::vector<std::string> events_of(const std::string& program) {
    use(fixture(program));
    run(0);
    EXPECT_THAT(baseline().masks, IsEmpty());
    std::vector<std::string> events;
    for (const auto& [event, known] : baseline().gui.events) events.push_back(event.id());
    return events;
  }

  Routes() { tests = "{lengths: {1: all}, verbs: [menu, select, answer], across: 0, explore: 0}"; }
};

TEST_F(Routes, AToolkitThatIsLoadedInPartsKeepsItsAdapterHoweverSlowlyItStarts) {
  tests = "{lengths: {1: all}, verbs: [click], explore: 0}";
  use(fixture("conformance-pygobject"), "slow-loop");
  EXPECT_THAT(run(0).provenance.at("toolkit"), testing::StartsWith("GTK 3"));
}

TEST_F(Routes, SleepOnSwingsEventThreadIsHangAtScaleFactor2) {
  tests = "{lengths: {1: all}, verbs: [click], across: 0, explore: 0}";
  environment = "    GDK_SCALE: '2'";
  use(fixture("conformance-swing"), "long-sleep");
  EXPECT_THAT(findings_of(run(1)), ElementsAre("failing hang at click Main/Reset"));
}

TEST_F(Routes, CoveredSwingButtonIsNotCountedAsTested) {
  tests = "{lengths: {1: all}, verbs: [click], across: 0, explore: 0}";
  use(fixture("conformance-swing"), "covered");
  EXPECT_TRUE(run(0).gui.untested.contains(Event::parse("click Main/Add")));
}

TEST_F(Routes, SwingsMenusChoicesAndFileDialogsAreWorked) {
  EXPECT_THAT(events_of("conformance-swing"), testing::IsSupersetOf({"select Preferences/General/Theme/Dark",
                                                                     "select Preferences/Advanced"}));
  EXPECT_THAT(read_file(folder / "dart-out/trace.xml"),
              AllOf(HasSubstr("The quick brown fox"), HasSubstr("$HOME/new.txt")));
}

TEST_F(Routes, AtSpisMenusChoicesAndFileDialogsAreWorked) {
  environment = through_at_spi;
  EXPECT_THAT(events_of("conformance-qt6"),
              testing::IsSupersetOf({"select Preferences/combo/Dark", "select Preferences/Advanced"}));
  EXPECT_THAT(read_file(folder / "dart-out/trace.xml"),
              AllOf(HasSubstr("The quick brown fox"), HasSubstr("$HOME/new.txt")));
}

TEST_F(Routes, AMenuInsideAMenuOfWxOpens) {
  EXPECT_THAT(events_of("conformance-wx"), testing::Contains("menu Main/Edit/Set/Ten"));
}

TEST_F(Routes, DoctorSaysWhichIsTakenAndWhy) {
  EXPECT_THAT(succeed({"doctor", "--", fixture("conformance-gtk3")}),
              HasSubstr("since it links libgtk-3.so"));
  EXPECT_THAT(succeed({"doctor", "--", "gtk-demo"}),
              HasSubstr("AT-SPI, since it shows a window without loading a toolkit"));
}

TEST_F(Routes, AnApplicationWithNoReadableWidgetIsRefused) {
  environment = "    GTK_MODULES: \"\"";
  use("gtk-demo");
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(2, "shows no readable widget"));
  environment = "    DART_CI_ROUTE: atspi";
  use("gtk-demo");
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(2, "set it to at-spi"));
}

TEST_F(Routes, AWrongStateInChromiumsPageIsFound) {
  REQUIRE_PACKAGE(find_program("chromium"), "chromium");
  std::filesystem::copy(SOURCE_DIR "/tests/fixtures/conformance/page.html", folder.path());
  write_file(folder / "dart-ci.yml",
             R"(tests: {lengths: {1: all}, verbs: [click], skip: ["*/Wrap lines", "*/Reset"], across: 0})");
  const std::string page = "--app=file://" + (folder / "page.html").string();
  run(0, {"--", "chromium", page});
  EXPECT_THAT(findings_of(run(1, {"--", "chromium", page + "?wrong-text"})),
              ElementsAre("failing difference at click Main/Add"));
}

using QuickInWidgets = UserProject;

TEST_F(QuickInWidgets, AFaultInTheSceneIsFound) {
  use(fixture("quick-in-widgets"));
  run(0);
  EXPECT_NE(baseline().gui.find(Event::parse("select Main/Scene/Theme/Dark")), nullptr);
  // The last row, which has to be scrolled to, sets the count.
  EXPECT_NE(baseline().gui.find(Event::parse("select Main/Scene/Table/row#12")), nullptr);
  EXPECT_THAT(read_file(folder / "dart-out/trace.xml"), HasSubstr("Count: 49"));
  use(fixture("quick-in-widgets"), "wrong-text");
  EXPECT_THAT(findings_of(run(1)), ElementsAre("failing difference at click Main/Scene/Add"));
}

using Porting = UserProject;

TEST_F(Porting, ABaselineFromQt5PassesOnQt6) {
  use(fixture("conformance-qt5"));
  run(0);
  use(fixture("conformance-qt6"));
  const Trace trace = run(0);
  EXPECT_THAT(findings_of(trace), IsEmpty());
  EXPECT_THAT(trace.baseline_provenance.at("toolkit"), HasSubstr("Qt 5"));
  EXPECT_THAT(trace.provenance.at("toolkit"), HasSubstr("Qt 6"));
}

}  // namespace
}  // namespace dart

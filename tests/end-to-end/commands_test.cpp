// The command line's contract: exit statuses, and each command.
#include "tests/end-to-end/user_project.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Commands : public UserProject {
 protected:
  void SetUp() override {
    tests = "{lengths: {1: all, 2: 20}, verbs: [click], explore: 0}";
    use(program);
  }

  const std::string program = fixture("conformance-qt6");
};

TEST_F(Commands, RunInCiRecordsOnlyWhenToldTo) {
  variables = {"CI=true"};
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(2, "--record"));
  EXPECT_THAT(baseline_files(), IsEmpty());
  EXPECT_THAT(dart_ci({"run", "--record"}), ExitsSaying(0, "RECORDED"));
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(0, "PASSED"));
}

TEST_F(Commands, RunCannotTestWhatShowsNoWindow) {
  EXPECT_THAT(dart_ci({"run", "--", fixture("shapes-qt")}), ExitsSaying(2, "FIXTURE names no variant"));
  EXPECT_THAT(dart_ci({"run", "--", "./absent"}), ExitsSaying(2, "absent"));
  application = "  timeouts: {start: 500ms}";
  use(program);
  EXPECT_THAT(dart_ci({"run", "--", "tail", "-f", "/dev/null"}), ExitsSaying(2, "showed no window"));
  EXPECT_THAT(baseline_files(), IsEmpty());
}

TEST_F(Commands, RunDoesNotPassWithoutATest) {
  tests = "{skip: ['*'], explore: 0}";
  use(program);
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(2, "no test ran"));
  EXPECT_THAT(baseline_files(), IsEmpty());
}

TEST_F(Commands, RunDoesNotPassWithoutTheCoverageThatWasAskedFor) {
  sections = "coverage: {}";
  use(program);
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(2, "--coverage"));
  expect_valid_junit();
  EXPECT_THAT(read_file(folder / "dart-out/junit.xml"), HasSubstr(R"(<failure type="incomplete")"));
  EXPECT_THAT(dart_ci({"report"}), ExitsSaying(2, "COULD NOT TEST"));
}

TEST_F(Commands, RunDeletesNoFileThatItDidNotWrite) {
  run(0);
  write_file(folder / "dart-out/notes.txt", "mine");
  // A run without coverage or findings has written neither of these.
  for (const std::string file :
       {"dart-out/coverage.info", "dart-out/findings/mine.png", "dart-out/report/mine.html"}) {
    write_file(folder / file, "mine");
    for (int time = 0; time < 2; ++time)
      EXPECT_THAT(dart_ci({"run"}), ExitsSaying(2, file + " was not written by dart-ci"));
    EXPECT_EQ(read_file(folder / file), "mine");
    EXPECT_FALSE(exists(folder / "dart-out/junit.xml"));
    remove(folder / file);
    run(0);
  }
  EXPECT_EQ(read_file(folder / "dart-out/notes.txt"), "mine");
}

TEST_F(Commands, RunKeepsItsReportsOutOfTheBaseline) {
  EXPECT_THAT(dart_ci({"run", "--out", "dart-baseline"}), ExitsSaying(2, "separate folders"));
  EXPECT_THAT(dart_ci({"run", "--out", "same", "--baseline", "./same/"}), ExitsSaying(2, "separate folders"));
}

// As when PATH is inherited from another user, whose home is closed. Root would get into that.
TEST_F(Commands, RunPassesOverASearchFolderThatItCannotEnter) {
  create_symlink(folder / "loop", folder / "loop");
  variables = {"LD_LIBRARY_PATH=" + (folder / "loop/lib").string()};
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(0, "RECORDED"));
}

TEST_F(Commands, RunNamesAMistake) {
  EXPECT_THAT(dart_ci({"run", "--no-such-flag"}), ExitsSaying(2, "--no-such-flag"));
  tests = "{lenghts: {1: all}}";
  use(program);
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(2, "Did you mean `lengths`"));
}

TEST_F(Commands, AFilterChoosesTestsAndMustMatchOne) {
  run(0);
  use(program, "crash");
  const Trace trace = run(0, {"--filter", "click Main/Add"});
  EXPECT_EQ(tests_with("click Main/Add", trace.suite), 1);
  EXPECT_EQ(tests_with("click Main/Reset", trace.suite), 0);
  EXPECT_THAT(dart_ci({"run", "--filter", "*Nothing*"}), ExitsSaying(2, "no test matches"));
  EXPECT_FALSE(exists(folder / "dart-out/junit.xml"));
}

TEST_F(Commands, FailOnCrashOnlyReportsDifferences) {
  run(0);
  use(program, "wrong-text");
  EXPECT_EQ(run(0, {"--fail-on", "crash"}).findings.size(), 1);
  use(program, "crash");
  run(1, {"--fail-on", "crash"});
}

TEST_F(Commands, InitWritesAConfigurationThatRunsAndKeepsAnExistingOne) {
  EXPECT_THAT(dart_ci({"init", "--", program}), ExitsSaying(2, "already there"));
  remove(folder / "dart-ci.yml");
  EXPECT_THAT(succeed({"init", "--", program}),
              AllOf(HasSubstr("--coverage"), HasSubstr("Wrote dart-ci.yml")));
  EXPECT_THAT(succeed({"doctor"}), HasSubstr(program));
}

TEST_F(Commands, InitAsksForFewerTestsUnderASmallBudget) {
  remove(folder / "dart-ci.yml");
  EXPECT_THAT(succeed({"init", "--budget", "1ms", "--", fixture("figure2-qt")}), HasSubstr("A test takes"));
  const Trace trace = run(0);
  for (StepIndex step = 1; step < trace.suite.size(); ++step) ASSERT_LE(trace.suite[step].length, 1);
  EXPECT_EQ(tests_with(Verdict::recorded, trace), 1 + trace.gui.events.size());
}

TEST_F(Commands, DoctorChecksTheMachineAndTheApplication) {
  EXPECT_THAT(succeed({"doctor"}), AllOf(HasSubstr("ok       sandbox"), HasSubstr("Qt 6"),
                                         HasSubstr("ok       snapshots"), HasSubstr("-Db_coverage=true")));
  EXPECT_THAT(dart_ci({"doctor", "--", fixture("shapes-qt")}), ExitsSaying(2, "PROBLEM  start"));
}

TEST_F(Commands, ReplayRunsOneTestByNameOrByFinding) {
  run(0);
  EXPECT_THAT(dart_ci({"replay", "click Main/Add > click Main/Reset"}), ExitsSaying(0, "PASSED"));
  EXPECT_THAT(dart_ci({"replay", "*Add*"}), ExitsSaying(2, "name one"));
  EXPECT_THAT(dart_ci({"replay", "click Main/Nothing"}), ExitsSaying(2, "has a test"));
  use(program, "crash,wrong-text");
  const Trace trace = run(1);
  EXPECT_THAT(dart_ci({"replay", trace.findings.at(0).id}), ExitsSaying(1, "reset_count"));
  EXPECT_THAT(dart_ci({"replay", trace.findings.at(1).id}), ExitsSaying(1, R"(text is "Count: 2")"));
}

TEST_F(Commands, TheFourStagesEachNeedTheOneBefore) {
  EXPECT_THAT(dart_ci({"generate"}), ExitsSaying(2, "dart-ci rip"));
  succeed({"rip"});
  EXPECT_THAT(dart_ci({"execute"}), ExitsSaying(2, "dart-ci generate"));
  EXPECT_THAT(succeed({"generate"}), HasSubstr("7 tests"));
  EXPECT_THAT(dart_ci({"report"}), ExitsSaying(2, "trace.xml"));
  succeed({"execute"});
  succeed({"report"});
  EXPECT_EQ(tests_with(Verdict::recorded, last_trace()), 7);

  use(program, "crash");
  EXPECT_THAT(dart_ci({"execute"}), ExitsSaying(1, "1 finding"));
  EXPECT_THAT(dart_ci({"report"}), ExitsSaying(1, "reset_count"));
  EXPECT_THAT(findings_of(last_trace()), ElementsAre("failing crash at click Main/Reset"));
  expect_valid_junit();
  EXPECT_THAT(baseline_files(), IsEmpty());
}

}  // namespace
}  // namespace dart

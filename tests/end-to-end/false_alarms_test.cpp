// dart-ci causes no fault, and reports no harmless change.
#include "tests/end-to-end/verdict_fixture.h"
#include "tests/kernel_features.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::set<std::string> get_status_texts(const Trace& trace) {
  std::set<std::string> texts;
  for (StepIndex step = 1; step < trace.suite.size(); ++step) {
    if (!trace.suite[step].change) continue;
    for (const Change::Update& update : trace.suite[step].change->updated) {
      for (const auto& [property, value] : update.properties) {
        if (property == Property::text) texts.insert(value);
      }
    }
  }
  return texts;
}

using ClockTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(ClockTest, "qt6", "gtk3", "pygobject");

TEST_P(ClockTest, MeasuredDurationIsNotZero) { expect_stable("rate"); }

using InputTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(InputTest, "qt6", "gtk3", "gtk4", "quick");

TEST_P(InputTest, ClickArrivesAtScaleFactor2) {
  environment = "    QT_SCALE_FACTOR: '2'\n    GDK_SCALE: '2'";
  EXPECT_THAT(get_status_texts(run_variant("", 0)), testing::Contains("Done"));
}

using PressCheckTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(PressCheckTest, "qt6", "gtk3", "gtk4");

TEST_P(PressCheckTest, CoveredButtonIsNotCountedAsTested) {
  tests = "{lengths: {1: all}, verbs: [click, close], explore: 0}";
  EXPECT_TRUE(run_variant("covered", 0).gui.untested.contains(Event::parse("click Main/Run")));
}

using PopoverTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(PopoverTest, "gtk3", "gtk4");

TEST_P(PopoverTest, ClickArrives) {
  tests = "{lengths: {1: all}, verbs: [click, menu], explore: 0}";
  EXPECT_THAT(get_status_texts(run_variant("popover", 0)), testing::Contains("Done"));
}

using ProcessStateTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(ProcessStateTest, "gtk3");

TEST_P(ProcessStateTest, SharedMemoryIsRestored) { expect_stable("shared-memory"); }
TEST_P(ProcessStateTest, ResourceLimitsAreRestored) { expect_stable("resource-limit"); }
TEST_P(ProcessStateTest, PriorityInheritanceMutexWorksInSnapshot) { expect_stable("inheriting-mutex"); }

TEST_P(ProcessStateTest, FileLockIsRestoredAndReleasedByClose) {
  expect_stable("startup-lock");
  EXPECT_THAT(get_status_texts(last_trace()), ElementsAre("Free", "Held", "Ready"));
}

TEST_P(ProcessStateTest, FileTimeChangesWithEachWriteAndNotWithRestore) {
  tests = "{lengths: {1: all, 4: all}, verbs: [click], explore: 0}";
  expect_stable("file-time");
  EXPECT_THAT(get_status_texts(last_trace()), ElementsAre("Newer", "Ready"));
}

TEST_P(ProcessStateTest, RandomNumbersAndTimesDifferAfterRestart) {
  write_file(folder / "dart-recordings/restart.yml",
             "use: test\nsteps: [click Main/Run, restart Main, click Main/Run]\n");
  EXPECT_EQ(tests_with("restart Main", run_variant("unique-keys", 0).suite), 1);
}

TEST_P(ProcessStateTest, NewFilesInProjectChangeNothing) {
  write_file(folder / "level.dat", "");
  EXPECT_THAT(get_status_texts(run_variant("working-directory", 0)),
              testing::Contains("Logged: level.dat 2024"));
  write_file(folder / "NEWS", "");
  write_file(folder / "other.dat", "");
  last_write_time(folder / "level.dat", last_write_time(folder / "level.dat") - std::chrono::years(5));
  write_file(folder / "app.log", "");
  run(0);
}

TEST_P(ProcessStateTest, UntrackedFileAtRecordingIsWritableAndUnlisted) {
  write_file(folder / "level.dat", "");
  git({"init"});
  git({"add", "level.dat"});
  write_file(folder / "app.log", "");
  EXPECT_THAT(get_status_texts(run_variant("working-directory", 0)),
              testing::Contains("Logged: level.dat 2024"));
}

TEST_P(ProcessStateTest, PathsAreFixedAndTheirHashIsMaskedForOtherSandboxes) {
  REQUIRE_KERNEL_FEATURE(has_user_namespaces(), "user namespaces");
  const Trace recording = run_variant("path-hash", 0);
  EXPECT_EQ(get_status_texts(run(0)), get_status_texts(recording));
  application = "  sandbox: none";
  run_variant("path-hash", 0);
}

TEST_P(ProcessStateTest, DotenvValueReachesNoFile) {
  write_file(folder / ".env", "API_KEY=made-up-key\n");
  environment = "    DOTENV: " + (folder / ".env").string();
  EXPECT_THAT(get_status_texts(run_variant("dotenv", 0)), testing::Contains("Connected with ${API_KEY}"));
  EXPECT_THAT(run_tool({"grep", "-rl", "made-up-key", "dart-baseline", "dart-out"}, folder.path()).output,
              IsEmpty());
}

using IdleTimeoutTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(IdleTimeoutTest, "pyqt");

TEST_P(IdleTimeoutTest, EndlessThreadsOfOtherEventsDoNotShortenTheWait) {
  application = "  timeouts: {step: 6s}";
  tests = "{lengths: {1: all}, verbs: [click], explore: 0}";
  EXPECT_THAT(get_status_texts(run_variant("workers", 0)), ElementsAre(testing::SizeIs(8)));
}

using RecordingAgainTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(RecordingAgainTest, "gtk3");

TEST_P(RecordingAgainTest, KeepsApprovedFailures) {
  run_variant("uninitialised", 1);
  succeed({"approve", "--crashes"});
  EXPECT_THAT(findings_of(run(0, {"--record"})), ElementsAre("known crash at click Main/Run"));
  run(0);
}

TEST_P(RecordingAgainTest, RefusesAnotherProgramsBaseline) {
  run_variant("", 0);
  const Documents recorded = baseline_files();
  write_file(folder / "tools/dart-ci.yml",
             std::format("application: {{command: ['{}']}}", fixture("verdicts-qt6")));
  EXPECT_THAT(dart_ci({"run", "--record", "--config", "tools/dart-ci.yml"}),
              ExitsSaying(2, R"(is the baseline of "verdicts-gtk3")"));
  EXPECT_EQ(baseline_files(), recorded);
}

TEST_P(RecordingAgainTest, ReadsConfigurationWithYamlExtension) {
  use(fixture("verdicts-gtk3"));
  std::filesystem::rename(folder / "dart-ci.yml", folder / "dart-ci.yaml");
  run(0);
  use(fixture("verdicts-gtk3"));
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(2, "both dart-ci.yml and dart-ci.yaml"));
}

using IncompleteRunTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(IncompleteRunTest, "gtk3");

TEST_P(IncompleteRunTest, MisspeltExpectationFailsWithNearestPath) {
  run_variant("", 0);
  sections = "expectations: [{event: click Main/Rnu, after: Main/Clear is enabled}]";
  use(fixture("verdicts-gtk3"));
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(1, R"(The nearest is "click Main/Run")"));
  for (const char* shard : {"1", "2"})
    succeed({"run", "--shard", std::format("{}/2", shard), "--out", std::format("shards/{}", shard)});
  EXPECT_THAT(dart_ci({"merge", "shards"}), ExitsSaying(1, R"(The nearest is "click Main/Run")"));
}

TEST_P(IncompleteRunTest, MergeRefusesStaleShards) {
  run_variant("", 0);
  start_repository();
  for (const char* shard : {"1", "2"})
    succeed({"run", "--shard", std::format("{}/2", shard), "--out", std::format("shards/{}", shard)});
  succeed({"merge", "shards"});

  use(fixture("verdicts-gtk3"), "warning");
  EXPECT_THAT(dart_ci({"merge", "shards"}), ExitsSaying(2, "with another configuration"));
  use(fixture("verdicts-gtk3"));
  git({"add", "dart-ci.yml"});
  git({"commit", "--message=Add the configuration"});
  EXPECT_THAT(dart_ci({"merge", "shards"}), ExitsSaying(2, "at another commit"));

  EXPECT_THAT(dart_ci({"run", "--shard", "2/2", "--out", "shards/2", "--colld"}), ExitsSaying(2, "--colld"));
  EXPECT_THAT(dart_ci({"merge", "shards"}), ExitsSaying(2, "shard 2/2 is missing"));
}

}  // namespace
}  // namespace dart

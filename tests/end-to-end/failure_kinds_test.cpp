// Every kind of failure fails a run.
#include "tests/end-to-end/verdict_fixture.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using ToolkitFailureTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(ToolkitFailureTest, "qt6", "gtk3", "gtk4");

TEST_P(ToolkitFailureTest, CrashInCellPainterFails) {
  EXPECT_THAT(headlines_of(run_variant("paint-crash", 1)), ElementsAre(HasSubstr("write_through_null")));
}

TEST_P(ToolkitFailureTest, NewWarningFailsAndRemovedWarningPasses) {
  const Trace trace = run_regression("warning");
  EXPECT_THAT(findings_of(trace), ElementsAre(difference_at_run));
  EXPECT_THAT(headlines_of(trace), ElementsAre(AllOf(HasSubstr("new warning"), HasSubstr("no such slot"))));
  succeed({"approve"});
  run(0);
  run_variant("", 0);
}

TEST_P(ToolkitFailureTest, SleepBeyondStepTimeoutIsHang) {
  EXPECT_THAT(headlines_of(run_variant("long-sleep", 1)),
              ElementsAre(AllOf(HasSubstr("slept"), HasSubstr("run_behaviour"))));
}

TEST_P(ToolkitFailureTest, RecordingOfOnlyAnErrorDialogExitsWithStatus2) {
  use(fixture("verdicts-" + GetParam()), "error-dialog");
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(2, "The database cannot be opened"));
  EXPECT_THAT(baseline_files(), IsEmpty());
}

using QtFailureTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(QtFailureTest, "qt6");

TEST_P(QtFailureTest, CrashInPaintEventFilterFails) {
  EXPECT_THAT(headlines_of(run_variant("paint-crash,filter", 1)),
              ElementsAre(HasSubstr("write_through_null")));
}

// These do not depend on the toolkit.
using ProcessFailureTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(ProcessFailureTest, "gtk3");

TEST_P(ProcessFailureTest, CrashThatSignalHandlerTurnsIntoExitFails) {
  EXPECT_THAT(headlines_of(run_variant("exiting-handler", 1)),
              ElementsAre(AllOf(HasSubstr("SIGSEGV"), HasSubstr("write_through_null"))));
}

TEST_P(ProcessFailureTest, SignalHandlerThatRecoversPasses) {
  tests = "{lengths: {1: all, 2: all}, verbs: [click, close], explore: 0}";
  run_variant("recovering-handler", 0);
}

TEST_P(ProcessFailureTest, ChildCrashFailsWithItsStack) {
  EXPECT_THAT(headlines_of(run_regression("child-crash")),
              ElementsAre(AllOf(HasSubstr("SIGSEGV in a child process"), HasSubstr("write_through_null"))));
}

TEST_P(ProcessFailureTest, NewSleepFails) {
  EXPECT_THAT(headlines_of(run_regression("short-sleep")), ElementsAre(HasSubstr("slept for a second")));
}

TEST_P(ProcessFailureTest, NewComputationFailsUntilApproved) {
  tests = "{lengths: {1: all}, verbs: [click], explore: 0}";
  EXPECT_THAT(headlines_of(run_regression("computation")), ElementsAre(HasSubstr("computed for a second")));
  succeed({"approve"});
  EXPECT_TRUE(baseline().gui.events.at(Event::parse("click Main/Run")).is_slow);
  run_variant("", 0);
}

TEST_P(ProcessFailureTest, UseAfterFreeCrashesOnlyOnceTheBlockWouldBeReused) {
  EXPECT_THAT(findings_of(run_regression("use-after-reuse", "use-before-reuse")), ElementsAre(crash_at_run));
}

TEST_P(ProcessFailureTest, UninitialisedPointerCrashes) {
  EXPECT_THAT(findings_of(run_variant("uninitialised", 1)), ElementsAre(crash_at_run));
}

TEST_P(ProcessFailureTest, LeakedFileLockFailsFromSnapshots) {
  const Trace trace = run_regression("lock,leaked-lock", "lock");
  EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr(R"(is "Locked")")));
  EXPECT_THAT(trace.cold, IsEmpty());
}

using ScriptFailureTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(ScriptFailureTest, "pyqt", "pygobject", "gjs", "quick");

TEST_P(ScriptFailureTest, UncaughtExceptionFailsWithItsTraceback) {
  const std::map<std::string, std::string> expected{{"pyqt", "KeyError in look_up_missing_key"},
                                                    {"pygobject", "KeyError in look_up_missing_key"},
                                                    {"gjs", "RangeError in lookUpMissingKey"},
                                                    {"quick", "ReferenceError in main.qml"}};
  const Trace trace = run_variant("handler-exception", 1);
  ASSERT_THAT(findings_of(trace), ElementsAre(crash_at_run));
  EXPECT_THAT(trace.findings[0].headline, HasSubstr("an uncaught " + expected.at(GetParam())));
  EXPECT_GT(trace.findings[0].fault->stack.at(0).line, 0);
  succeed({"approve", "--crashes"});
  EXPECT_THAT(findings_of(run(0)), ElementsAre("known crash at click Main/Run"));
}

using PythonFailureTest = VerdictFixture;
INSTANTIATE_FOR_TOOLKITS(PythonFailureTest, "pygobject");

TEST_P(PythonFailureTest, ThreadExceptionFails) {
  EXPECT_THAT(findings_of(run_variant("thread-exception", 1)), ElementsAre(crash_at_run));
}

TEST_P(PythonFailureTest, ExceptionFailsDespiteOwnExceptHook) {
  EXPECT_THAT(findings_of(run_variant("handler-exception,own-hook", 1)), ElementsAre(crash_at_run));
}

TEST_P(PythonFailureTest, NewlyLoggedExceptionIsDifference) {
  EXPECT_THAT(headlines_of(run_regression("logged-exception")),
              ElementsAre(HasSubstr("new warning: Python: KeyError")));
}

TEST_P(PythonFailureTest, TestsContinueAfterKnownException) {
  run_variant("handler-exception", 1);
  succeed({"approve", "--crashes"});
  const Trace trace = run(0);
  const auto step = trace.suite.find(
      {Event::parse("start application"), Event::parse("click Main/Run"), Event::parse("click Main/Clear")});
  ASSERT_TRUE(step);
  EXPECT_EQ(trace.results[*step].verdict, Verdict::passed);
}

}  // namespace
}  // namespace dart

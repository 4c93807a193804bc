// Applications that make GUI tests flaky or slow.
#include <format>

#include "tests/end-to-end/user_project.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Difficult : public UserProject {
 protected:
  void SetUp() override { tests = "{lengths: {1: all, 2: all}, verbs: [click], explore: 0}"; }

  void use_variant(const std::string& variant) { use(fixture("difficult-qt"), variant); }

  // It passes with nothing masked, and the one regression is one finding.
  void expect_right_verdicts(const std::string& variant) {
    use_variant(variant);
    EXPECT_THAT(run(0).masks, IsEmpty());
    const Trace again = run(0, {"--fail-on", "flaky"});
    EXPECT_EQ(tests_with(Verdict::passed, again), again.suite.test_count());

    use_variant(variant + ",wrong");
    const Trace wrong = run(1);
    EXPECT_THAT(findings_of(wrong), ElementsAre("failing difference at click Main/Run"));
    EXPECT_THAT(headlines_of(wrong), ElementsAre(HasSubstr(R"(is "Failed", expected "Done")")));
  }
};

TEST_F(Difficult, ABlinkingClock) { expect_right_verdicts("clock"); }
TEST_F(Difficult, AnEndlessAnimationAndAFastTimer) { expect_right_verdicts("animation"); }
TEST_F(Difficult, ATimerThatSpinsThroughItsLastMillisecond) { expect_right_verdicts("spinning-timer"); }
TEST_F(Difficult, AKernelTimer) {
  expect_right_verdicts("kernel-timer");
  EXPECT_THAT(last_trace().cold, IsEmpty());
}
TEST_F(Difficult, AThreadThatAnswersLate) { expect_right_verdicts("late-thread"); }
TEST_F(Difficult, AThreadWithAFastTimer) { expect_right_verdicts("ticking-thread"); }
TEST_F(Difficult, AChildThatAnswersLate) { expect_right_verdicts("late-child"); }
TEST_F(Difficult, RandomNumbers) { expect_right_verdicts("dice"); }
TEST_F(Difficult, MemoryThatIsReadTooEarlyOrTooLate) { expect_right_verdicts("stale-memory"); }
TEST_F(Difficult, ASlowStart) { expect_right_verdicts("slow-start"); }
TEST_F(Difficult, ADaemon) { expect_right_verdicts("daemon"); }
TEST_F(Difficult, AFloodOfOutput) { expect_right_verdicts("flood"); }

TEST_F(Difficult, ABlockThatIsFreedTwice) {
  use_variant("double-free");
  EXPECT_THAT(findings_of(run(1)), ElementsAre("failing crash at click Main/Run"));
  EXPECT_THAT(read_file(folder.path() / "dart-out/junit.xml"), HasSubstr("double free detected"));
}

TEST_F(Difficult, ASecondFreeThatGlibcWouldMissIsADifferenceAndNoCrash) {
  use_variant("");
  run(0);
  use_variant("double-free,reuse");
  const Trace trace = run(1);
  EXPECT_THAT(findings_of(trace), ElementsAre("failing difference at click Main/Run"));
  EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr("freed twice")));
}

TEST_F(Difficult, AMillionRows) {
  tests = "{lengths: {1: all, 2: 30}, explore: 0}";
  expect_right_verdicts("million-rows");
}

TEST_F(Difficult, ASingleInstanceLock) {
  jobs = 2;
  expect_right_verdicts("single-instance");
}

TEST_F(Difficult, ASingleInstanceLockWithoutNamespaces) {
  jobs = 2;
  application = "  sandbox: none";
  expect_right_verdicts("single-instance");
}

TEST_F(Difficult, AnEndlessFloodIsAHang) {
  application = "  timeouts: {step: 1s}";
  use_variant("endless-flood");
  const Trace trace = run(1);
  ASSERT_THAT(findings_of(trace), ElementsAre("failing hang at click Main/Run"));
  EXPECT_LT(trace.findings[0].output.size(), 10'000);
}

TEST_F(Difficult, EatingMemoryIsAHang) {
  application = "  step-megabytes: 100";
  use_variant("glutton");
  const Trace trace = run(1);
  EXPECT_THAT(findings_of(trace), ElementsAre("failing hang at click Main/Run"));
  EXPECT_THAT(headlines_of(trace),
              ElementsAre(AllOf(HasSubstr("100 MB more memory"), HasSubstr("eat_memory"))));
}

TEST_F(Difficult, ACrashInOneRunOfFiveFails) {
  // Run is pressed often enough that missing the crash is far less likely than one in a million.
  tests = "{lengths: {1: all, 7: all}, verbs: [click], explore: 0}";
  use_variant("");
  run(0);
  use_variant("gamble");
  EXPECT_THAT(headlines_of(run(1, {"--fail-on", "crash"})), ElementsAre(HasSubstr("gamble")));
}

TEST_F(Difficult, ADifferenceThatHappensOnceIsFlaky) {
  const TemporaryFolder shared;
  environment = std::format("    TOKEN: {}", (shared / "token").string());
  application = std::format("  allow: {{folders: [{}]}}", shared.path().string());
  use_variant("once");
  run(0);
  for (const auto& [fail_on, status] : {std::pair{"difference", 0}, {"flaky", 1}}) {
    write_file(shared / "token", "");
    EXPECT_THAT(findings_of(run(status, {"--fail-on", fail_on})), ElementsAre(HasSubstr("flaky difference")));
  }
}

TEST_F(Difficult, ASanitizedBuildPassesUntilItMakesAMistake) {
  use(fixture("sanitized-qt"));
  run(0);
  EXPECT_THAT(run(0, {"--fail-on", "flaky"}).cold, IsEmpty());
  for (const std::string mistake : {"use-after-free", "overflow"}) {
    use(fixture("sanitized-qt"), mistake);
    const Trace trace = run(1);
    EXPECT_THAT(findings_of(trace), ElementsAre("failing sanitizer at click Main/Run"));
    EXPECT_THAT(headlines_of(trace), ElementsAre(AllOf(HasSubstr(mistake), HasSubstr("add_up"))));
  }
}

}  // namespace
}  // namespace dart

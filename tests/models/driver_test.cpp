
#include <format>

#include "tests/models/model_folder.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Driver : public ModelFolder {
 protected:
  // A driver of the counter. `fault` runs after each request, before the answer.
  void use_counter(const std::string& fault = ":", const std::string& more = "") const {
    write("model.yml", counter + "driver: [sh, driver.sh]\n" + more);
    write("driver.sh", R"(while read -r stimulus; do
  case $stimulus in start) count=0 ;; up) count=$((count + 1)) ;; down) count=$((count - 1)) ;; esac
  )" + fault + R"(
  echo "count=$count"; echo ok
done)");
  }

  ToolResult run_model() const { return dart_ci({"run", "--model", "model.yml"}); }
  std::string page(const std::string& name) const { return read_file(folder / "dart-out" / name); }
};

TEST_F(Driver, FailureAfterEndOfInputFailsTheRun) {
  for (const auto& [ending, message] :
       {std::pair{"exit 3", "exited with status 3 after its input ended"},
        {"kill -SEGV $$", "died with SIGSEGV after its input ended"},
        {"echo '==1==ERROR: LeakSanitizer: detected memory leaks' >&2", "detected memory leaks"}}) {
    use_counter();
    write("driver.sh", read_file(folder / "driver.sh") + '\n' + ending);
    EXPECT_THAT(run_model(), ExitsSaying(1, message));
  }
}

TEST_F(Driver, TheStagesShowTheSuiteBeforeAndTheTraceAfter) {
  use_counter();
  EXPECT_THAT(succeed({"generate", "--model", "model.yml"}), HasSubstr("transitions: 6 of 6"));
  succeed({"report"});
  EXPECT_THAT(page("index.html"), AllOf(HasSubstr("PLANNED"), HasSubstr("<svg class=\"circle\"")));
  EXPECT_THAT(page("report/tests-1.html"), HasSubstr("<b>count=3</b>"));
  EXPECT_FALSE(exists(folder / "dart-out/junit.xml"));
  variables = {"CI=true"};
  EXPECT_THAT(dart_ci({"report"}), ExitsSaying(2, "has not been run"));

  succeed({"execute"});
  EXPECT_THAT(succeed({"report"}), AllOf(HasSubstr("Covered   transitions: 6 of 6"), HasSubstr("PASSED")));
  EXPECT_THAT(page("report/tests-1.html"), HasSubstr("<span>count=3</span>"));
  expect_valid_junit();
  EXPECT_FALSE(exists(folder / "dart-baseline"));
}

TEST_F(Driver, AWrongValueFailsCanBeReplayedAndCannotBeApproved) {
  use_counter("[ $count = 2 ] && count='<i>2'");
  EXPECT_THAT(run_model(), ExitsSaying(1, R"(after `do up`, count is "<i>2", but the model says "2")"));
  EXPECT_THAT(page("report/tests-1.html"), HasSubstr("<mark>count=&lt;i&gt;2</mark>"));
  EXPECT_THAT(page("index.html"),
              AllOf(HasSubstr("<path class=\"failed\""), Not(HasSubstr("<i>2")), Not(HasSubstr("approve"))));
  EXPECT_THAT(dart_ci({"approve"}), ExitsSaying(2, "model"));
  const std::string finding = last_trace().findings.at(0).id;
  EXPECT_THAT(dart_ci({"replay", finding}), ExitsSaying(1, "2  do up  count=<i>2"));
  use_counter();
  EXPECT_THAT(dart_ci({"replay", finding}), ExitsSaying(0, "PASSED"));
}

TEST_F(Driver, ACrashAHangAndAComplaintAreFindings) {
  write("dart-ci.yml", "application: {timeouts: {step: 1s}}");
  for (const auto& [fault, message] :
       {std::pair{"echo dying >&2; kill -SEGV $$", "the driver died with SIGSEGV"},
        {"exit 0", "the driver exited with status 0"},
        {"sleep 100", "the driver gave no answer for 1s"},
        {"echo fail too high; continue", "up failed: too high"}}) {
    use_counter(std::format("if [ $count = 3 ]; then {}; fi", fault));
    EXPECT_THAT(run_model(), ExitsSaying(1, message));
    EXPECT_EQ(last_trace().findings.size(), 1);
  }
}

TEST_F(Driver, OneThatBreaksTheProtocolCannotPass) {
  for (const auto& [fault, message] :
       {std::pair{"echo ok; continue", "gave no value for count"},
        {"echo cuont=1", "\"cuont\", which is no variable"},
        {"echo Hello", "answered `start` with \"Hello\""},
        {"echo no library >&2; exit 3", "application.allow. It printed:\nno library"}}) {
    use_counter(fault);
    EXPECT_THAT(run_model(), ExitsSaying(2, message));
  }
  write("model.yml", counter);
  EXPECT_THAT(run_model(), ExitsSaying(2, "has no testing interface"));
}

TEST_F(Driver, EachTestHasAnEmptyFolderAndNoSecrets) {
  variables = {"TOKEN=secret"};
  use_counter(
      std::format(
          R"sh(if [ $stimulus = start ]; then count=$(ls | wc -l)$TOKEN; touch left; (: > '{}/escaped') 2>/dev/null; fi)sh",
          folder.path().string()),
      "cover: pairs\nconstraints: {length: 5}");
  EXPECT_THAT(run_model(), ExitsSaying(0, "PASSED"));
  EXPECT_GT(last_trace().suite.test_count(), 1);
  EXPECT_FALSE(exists(folder / "escaped"));
}

TEST_F(Driver, AnyTextGoesThereAndBackAsTheSchemasSay) {
  write("model.yml", R"(
outputs: {echoed: any}
stimuli: {say: {parameters: {text: ["two words", "a\tb\nc", "\\ \" <&> $x", "", ü]}, effect: echoed = text}}
driver: [sh, driver.sh])");
  write("driver.sh", std::format(R"sh(while IFS= read -r line; do
  answer=$(printf '%s\n' "$line" | cut -s -f 2 | sed 's/^/echoed=/'; echo ok)
  printf '%s\n' "$line" | grep -qEf request.ere && ! printf '%s\n' "$answer" | grep -qvEf answer.ere || answer='fail schema'
  printf '%s\n' "$answer"
done)sh"));
  std::string driver = read_file(folder / "driver.sh");
  for (const std::string name : {"request.ere", "answer.ere"}) {
    write(name, read_file(SOURCE_DIR "/docs/schemas/driver-" + name));
    driver.replace(driver.find(name), name.size(), (folder / name).string());
  }
  write("driver.sh", driver);
  succeed({"generate", "--model", "model.yml"});
  succeed({"execute"});
  EXPECT_EQ(share_of(last_trace().suite, "transitions", Counting::happened), "5 of 5");
  write("wrong", "Hello\nokay\n");
  EXPECT_THAT(run_tool({"grep", "-Ef", "answer.ere", "wrong"}, folder.path()), ExitsSaying(1, ""));
}

TEST_F(Driver, AChangedModelMustBeGeneratedAgain) {
  use_counter();
  succeed({"generate", "--model", "model.yml"});
  use_counter(":", "# Only a comment.");
  succeed({"execute"});
  use_counter(":", "constraints: {forbid: count == 3}");
  EXPECT_THAT(dart_ci({"execute"}), ExitsSaying(2, "generate it again"));
}

TEST_F(Driver, ShardsMergeToTheWholeRun) {
  use_counter("[ $stimulus$count = down1 ] && count=7", "cover: pairs\nconstraints: {length: 5}");
  EXPECT_THAT(run_model(), ExitsSaying(1, ""));
  const Trace whole = last_trace();
  for (const std::string shard : {"1", "2"})
    dart_ci({"run", "--model", "model.yml", "--shard", shard + "/2", "--out", "shards/" + shard});
  EXPECT_THAT(dart_ci({"merge", "shards/1"}), ExitsSaying(2, "2/2 is missing"));
  EXPECT_THAT(dart_ci({"merge", "shards"}), ExitsSaying(1, "FAILED"));
  const Trace merged = last_trace();
  ASSERT_EQ(merged.findings.size(), 1);
  EXPECT_EQ(merged.suite.sequence_to(merged.findings[0].step),
            whole.suite.sequence_to(whole.findings.at(0).step));
  EXPECT_EQ(covered_tasks(merged.suite, Counting::happened), covered_tasks(whole.suite, Counting::happened));
  EXPECT_EQ(merged.left_out, 0);
}

TEST_F(Driver, ASuiteFromAnotherToolNeedsNoModel) {
  use_counter();
  const std::string manual = read_file(SOURCE_DIR "/docs/formats.md");
  const std::size_t start = manual.find("<suite dart-ci-format");
  write("dart-out/suite.xml", manual.substr(start, manual.find("```", start) - start));
  expect_valid_document("dart-out/suite.xml", "suite");
  succeed({"execute", "--", "sh", "driver.sh"});
  use_counter("[ $count = 1 ] && count=5");
  EXPECT_THAT(dart_ci({"execute", "--", "sh", "driver.sh"}), ExitsSaying(1, "1 finding"));
}

}  // namespace
}  // namespace dart

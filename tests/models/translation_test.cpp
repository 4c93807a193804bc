
#include <format>

#include "engine/support/text.h"
#include "tests/models/model_folder.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using testing::Contains;
using testing::HasSubstr;

class Translated : public ModelFolder {
 protected:
  ToolResult run_shell(const std::string& trace = "trace.xml") const {
    write("tests.sh", succeed({"translate", "shell"}));
    return run_tool({"env", "DART_CI_TRACE=" + trace, "sh", "tests.sh"}, folder.path());
  }

  void generate_from(const std::string& content) const {
    write("model.yml", content);
    succeed({"generate", "--model", "model.yml"});
  }

  static std::string shell_counter(const std::string& up, const std::string& more = "") {
    return counter + std::format(R"(translations:
  shell:
    stimuli: {{start: n=0, up: '{}', down: n=$((n - 1))}}
    variables: {{count: echo "$n"}}
    {})",
                                 up, more);
  }

  static std::string shell_coin(const std::string& side) {
    return coin + std::format(R"(constraints: {{end: side == 'edge'}}
translations:
  shell:
    stimuli:
      start: side=edge count=0
      toss: side={}
      collect: ['[ $side = tails ] || count=$(((count + 1) % 3))', side=edge]
    variables: {{side: echo $side, count: echo $count}})",
                              side);
  }
};

TEST_F(Translated, TheExampleCompilesAndPassesUnderGoogleTest) {
  write("stack_test.cpp", succeed({"translate", "googletest", "--model", examples + "stack/model.yml"}));
  // One build has a sound stack and two faulty ones.
  std::string stack = read_file(examples + "stack/stack.h");
  replace_all(stack, "const int value = top();",
              R"(const std::string fault = getenv("FAULT"); if (fault == "crash" && size() == 2) _Exit(9);
                 const int value = fault == "queue" ? values_.front() : top();)");
  write("stack.h", stack);
  ASSERT_THAT(run_tool({CXX_COMPILER, "-std=c++17", "-Wall", "-Wextra", "-Werror", "stack_test.cpp",
                        "-lgtest", "-lgtest_main", "-pthread", "-o", "stack_test"},
                       folder.path()),
              ExitsSaying(0, ""));
  const auto run_with = [&](const std::string& fault, const std::string& filter = "*") {
    return run_tool(
        {"env", "--ignore-environment", "FAULT=" + fault, "./stack_test", "--gtest_filter=" + filter},
        folder.path());
  };
  const Words report{"report", "--trace", "trace.xml"};
  EXPECT_THAT(run_with("none"), ExitsSaying(0, "[  PASSED  ]"));
  expect_valid_document("trace.xml", "trace");
  EXPECT_THAT(dart_ci(report), ExitsSaying(0, "pairs: 99 of 99"));

  EXPECT_THAT(
      run_with("none", "*." + ("Test" + to_text(last_trace().suite[reported_steps(last_trace()).at(0)].id))),
      ExitsSaying(0, "1 test."));
  EXPECT_THAT(dart_ci(report), ExitsSaying(2, "no trace has"));
  EXPECT_THAT(run_with("queue"), ExitsSaying(1, "but the model says"));
  EXPECT_THAT(dart_ci(report), ExitsSaying(1, "after `do pop`, popped is"));
  EXPECT_THAT(run_with("crash"), ExitsSaying(9, ""));
  EXPECT_THAT(dart_ci(report), ExitsSaying(1, "after `do pop`, the test ended here"));
}

TEST_F(Translated, ShellTestsPassAndFail) {
  generate_from(shell_counter("n=$((n + 1))"));
  EXPECT_THAT(run_shell(), ExitsSaying(0, "ok 1 - "));
  expect_valid_document("trace.xml", "trace");
  EXPECT_THAT(dart_ci({"report", "--trace", "trace.xml"}), ExitsSaying(0, "transitions: 6 of 6"));

  for (const auto& [up, message] : {std::pair{R"(n=$(printf "<\"&\\\\\t\n."))", R"(count is "<\"&\\\t\n.")"},
                                    {"false", "exit status 1"},
                                    {"exit 0", "the test ended here"}}) {
    generate_from(shell_counter(up));
    EXPECT_THAT(run_shell("dart-out/trace.xml"), ExitsSaying(1, "not ok 1"));
    expect_valid_document("dart-out/trace.xml", "trace");
    EXPECT_THAT(dart_ci({"report"}), ExitsSaying(1, message));
  }
}

TEST_F(Translated, ChecksAreInTheRunnersLanguage) {
  generate_from(shell_counter("n=0$((n + 1))", R"(checks: {count: '[ "$observed" -eq "$expected" ]'})"));
  EXPECT_THAT(run_shell(), ExitsSaying(0, ""));
  generate_from(shell_counter("n=0$((n + 1))") + "\nchecks: {count: observed == expected}");
  EXPECT_THAT(dart_ci({"translate", "shell"}), ExitsSaying(2, "translated tests cannot run this"));
}

TEST_F(Translated, ArgumentsStayText) {
  generate_from(R"yaml(
outputs: {echoed: any}
stimuli: {say: {parameters: {text: ["it's $(exit 1) ${steps} \"", 5]}, effect: echoed = text}}
translations: {shell: {stimuli: {say: "said=${text}"}, variables: {echoed: printf %s "$said"}}})yaml");
  EXPECT_THAT(run_shell(), ExitsSaying(0, ""));
}

TEST_F(Translated, TestsFollowTheOutcomeAndTheirTracesAreFedBack) {
  generate_from(shell_coin("heads"));
  Words again{"generate", "--model", "model.yml"};
  Words report{"report"};
  int rounds = 0;
  for (std::string said; said.find("Nothing more can be covered") == std::string::npos;
       said = succeed(again)) {
    ASSERT_LT(++rounds, 10);
    const std::string trace = std::format("{}.xml", rounds);
    ASSERT_THAT(run_shell(trace), ExitsSaying(0, ""));
    for (Words* command : {&again, &report}) command->insert(command->end(), {"--trace", trace});
  }
  EXPECT_GT(rounds, 1);
  succeed(report);
  EXPECT_EQ(share_of(last_trace().suite, "transitions", Counting::happened), "6 of 12");
  EXPECT_THAT(gaps_in(last_trace().suite, Counting::happened),
              Contains(HasSubstr("tails is allowed, but did not happen")));
  for (const std::string& test : non_empty(tests_in(last_trace().suite)))
    EXPECT_TRUE(test.ends_with("collect")) << test;
}

TEST_F(Translated, ATemplateOfTheUsersOwn) {
  write("loud.yml",
        "based-on: shell\ntest: \"echo '# ${suite}'\\ndart_test_${id}() {\\n${steps}}\\ndart_run ${id}\\n\"");
  generate_from(shell_counter("n=$((n + 1))", "template: loud.yml"));
  EXPECT_THAT(run_shell(), ExitsSaying(0, "# ModelModel\nok 1"));
  write("loud.yml", "file: ${tests}");
  EXPECT_THAT(dart_ci({"translate", "shell"}), ExitsSaying(2, "loud.yml:1: `test` is missing"));
}

}  // namespace
}  // namespace dart

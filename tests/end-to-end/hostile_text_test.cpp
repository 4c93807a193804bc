// Whatever the application says stays text.
#include "engine/support/text.h"
#include "tests/end-to-end/user_project.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class HostileText : public UserProject {
 protected:
  void SetUp() override {
    tests = "{lengths: {1: all}, verbs: [click], across: 0, explore: 0}";
    use(fixture("hostile-gtk"));
    succeed({"run"});
  }

  static void expect_harmless_in_a_log(const std::string& text) {
    EXPECT_EQ(printable(text), text);
    for (const std::string_view line : non_empty(split(text, '\n')))
      EXPECT_FALSE(trim(line).starts_with("::error::injected"));
    for (const char* command : {"##[", "section_end:1", "[[ATTACHMENT|/etc"})
      EXPECT_THAT(text, Not(HasSubstr(command)));
  }
};

TEST_F(HostileText, IsRecordedInsideTheBaselineAndPasses) {
  EXPECT_EQ(baseline().gui.components.size(), 9);
  EXPECT_THAT(findings_of(run(0)), IsEmpty());
  for (const auto& [name, content] : non_empty(baseline_files())) {
    EXPECT_THAT(name, testing::MatchesRegex("(gui/|suite/)?[A-Za-z0-9_][A-Za-z0-9_.-]*"));
    EXPECT_EQ(printable(content), content);
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 3);
}

TEST_F(HostileText, StaysTextInEveryOutput) {
  use(fixture("hostile-gtk"), "wrong");
  variables = {"CI=true", "GITHUB_ACTIONS=true", "GITHUB_STEP_SUMMARY=" + (folder / "summary.md").string()};
  const ToolResult result = dart_ci({"run"});
  EXPECT_THAT(result, ExitsSaying(1, "injected"));
  expect_harmless_in_a_log(result.output + result.errors);
  const std::string summary = read_file(folder / "summary.md");
  bool is_in_fence = false;
  for (const std::string_view line : non_empty(split(summary, '\n'))) {
    is_in_fence = is_in_fence != line.starts_with("```");
    EXPECT_TRUE(is_in_fence || line.find("injected") == std::string_view::npos) << line;
  }

  expect_valid_junit();
  expect_harmless_in_a_log(read_file(folder / "dart-out/junit.xml"));
  for (const auto& entry : non_empty(fs::recursive_directory_iterator(folder / "dart-out"))) {
    const fs::path& file = entry.path();
    if (file.extension() == ".xml") {
      EXPECT_THAT(run_tool({"xmllint", "--noout", file}), ExitsSaying(0, ""));
    } else if (file.extension() == ".html") {
      EXPECT_THAT(read_file(file), Not(HasSubstr("<script"))) << file;
    }
  }

  for (const Finding& finding : non_empty(last_trace().findings)) {
    const ToolResult replayed = dart_ci({"replay", finding.id});
    EXPECT_THAT(replayed, ExitsSaying(1, ""));
    expect_harmless_in_a_log(replayed.output + replayed.errors);
  }
  expect_harmless_in_a_log(succeed({"matrix"}));
  expect_harmless_in_a_log(succeed({"approve", "--crashes"}));
  run(0);
}

}  // namespace
}  // namespace dart

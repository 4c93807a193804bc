// `dart-ci spy`, worked by xdotool on a display of the test's own.
#include <csignal>

#include "engine/support/text.h"
#include "tests/end-to-end/background.h"
#include "tests/fixtures/records/account.h"
#include "tests/non_empty.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Spying : public UserProject {
 protected:
  void SetUp() override {
    REQUIRE_PACKAGE(find_program("xdotool"), "xdotool");
    // It complains of each display number that is taken.
    display.emplace(Words{"/bin/sh", "-c",
                          "exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1280x1024x24 2>/dev/null"},
                    elsewhere / "display.log");
    variables = {"DISPLAY=:" + std::string(trim(display->await("\n")))};
    tests = "{lengths: {1: all, 2: all}, verbs: [click], across: 0, explore: 0}";
    use(fixture("vault-qt"));
  }

  // So that it removes its socket.
  void TearDown() override {
    if (!display) return;
    kill(display->process.id(), SIGTERM);
    display->process.wait();
  }

  void xdotool(const Words& arguments) const {
    Words command{"env", variables.front(), "timeout", "60", "xdotool"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    EXPECT_THAT(run_tool(command), ExitsSaying(0, ""));
  }

  void start_spy(const Words& arguments) {
    spy.emplace(command_for(arguments), folder / "spy.log");
    spy->await("Recording.");
    xdotool({"search", "--sync", "--onlyvisible", "--name", "dart-ci spy"});
  }

  void click_row(int row) const {
    xdotool({"mousemove", "100", std::to_string(40 * row + 20), "click", "1"});
  }

  void finish_spy_after(std::string_view step) {
    spy->await(step);
    kill(spy->process.id(), SIGINT);
    ASSERT_EQ(spy->process.wait().code, 0) << spy->printed();
  }

  const TemporaryFolder elsewhere;
  std::optional<Background> display;
  std::optional<Background> spy;
};

TEST_F(Spying, AWindowBehindAPasswordIsReachedAndThenTestedByEveryRun) {
  EXPECT_EQ(tests_with("click Vault/Deposit", run(0).suite), 0);
  start_spy({"spy", "unlocked"});
  click_row(0);
  xdotool({"type", "Adx\ba\t", records::password});
  click_row(3);
  finish_spy_after("click Main/Unlock");
  EXPECT_THAT(read_file(folder / "dart-recordings/unlocked.yml"), HasSubstr(R"(
use: scenario
steps:
  - type Main/User "Ada"
  - key Main/User "Tab"
  - type Main/Password "${DART_CI_PASSWORD}"
  - click Main/Unlock
)"));
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(2, "DART_CI_PASSWORD"));

  variables.push_back(std::string("DART_CI_PASSWORD=") + records::password);
  EXPECT_THAT(headlines_of(run(1)), ElementsAre("the scenario unlocked is not in the baseline yet"));
  succeed({"approve"});
  EXPECT_GT(tests_with("click Vault/Deposit", run(0).suite), 1);
  use(fixture("vault-qt"), "wrong");
  write_file(folder / "run.log", dart_ci({"run"}).output);
  EXPECT_THAT(headlines_of(last_trace()), ElementsAre(HasSubstr(R"(is "Ada has 2", expected "Ada has 1")")));
  EXPECT_THAT(read_file(folder / "run.log"), HasSubstr("trying ${DART_CI_PASSWORD}"));
  for (const auto& entry : non_empty(std::filesystem::recursive_directory_iterator(folder.path()))) {
    EXPECT_FALSE(entry.is_regular_file() && read_file(entry).find(records::password) != std::string::npos)
        << entry;
  }
}

TEST_F(Spying, ARecordedTestTakesItsPasswordFromTheVariableThatHoldsIt) {
  variables.push_back(std::string("VAULT_PASSWORD=") + records::password);
  start_spy({"spy", "enter", "--as", "test"});
  click_row(1);
  xdotool({"type", records::password});
  click_row(3);
  spy->await("click Main/Unlock");
  xdotool({"key", "Escape"});
  finish_spy_after("key Vault \"Escape\"");
  EXPECT_THAT(spy->printed(), Not(HasSubstr(records::password)));
  const Trace trace = run(0);
  EXPECT_THAT(trace.notes, Not(testing::Contains(HasSubstr("cannot be performed"))));
  EXPECT_GT(tests_with("type Main/Password \"${VAULT_PASSWORD}\"", trace.suite), 0);
  EXPECT_THAT(dart_ci({"spy", "enter"}), ExitsSaying(2, "enter.yml exists"));
}

}  // namespace
}  // namespace dart

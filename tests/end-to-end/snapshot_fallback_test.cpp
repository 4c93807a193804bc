// Where snapshots do not work, the tests run cold and give the same verdicts.
#include <cstdlib>
#include <format>

#include "tests/end-to-end/user_project.h"

namespace dart {
namespace {

class SnapshotFallback : public UserProject {
 protected:
  void expect_cold_verdicts(const std::string& variant, const std::string& reason) {
    tests = "{lengths: {1: all, 2: all}, verbs: [click], explore: 0}";
    use(fixture("difficult-qt"), variant);
    run(0);
    EXPECT_THAT(succeed({"run", "--fail-on", "flaky"}),
                testing::ContainsRegex("Ran cold +[0-9]+ restarts took [0-9.]+m?s: " + reason));
    use(fixture("difficult-qt"), variant + ",wrong");
    EXPECT_THAT(findings_of(run(1)), testing::ElementsAre("failing difference at click Main/Run"));
  }
};

TEST_F(SnapshotFallback, WhenTheApplicationFailsTheSelfTest) {
  expect_cold_verdicts("unreadable-mapping", "the snapshot self-test failed");
}

TEST_F(SnapshotFallback, WhenSavingEndsTheApplicationLater) {
  expect_cold_verdicts("late-unreadable-mapping", "it ended during a snapshot");
}

TEST_F(SnapshotFallback, WhenTheXServerFailsTheSelfTest) {
  // The limit leaves no address space for its snapshots.
  const TemporaryFolder programs;
  write_file(programs / "Xvfb", std::format(R"(#!/bin/sh
ulimit -v 1500000
LD_PRELOAD=$DART_CI_LINK/../fixed/display-hook.so exec {} "$@"
)",
                                            find_program("Xvfb").value().string()));
  permissions(programs / "Xvfb", std::filesystem::perms::owner_exec, std::filesystem::perm_options::add);
  variables = {std::format("PATH={}:{}", programs.path().string(), std::getenv("PATH"))};
  expect_cold_verdicts("plain", "the X server failed the snapshot self-test");
}

}  // namespace
}  // namespace dart

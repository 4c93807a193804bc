// Signals, dead helpers, full disks and second runs.
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>
#include <format>
#include <fstream>

#include "platform/process/child_process.h"
#include "platform/process/descendants.h"
#include "platform/process/descriptor.h"
#include "tests/end-to-end/user_project.h"
#include "tests/kernel_features.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

std::vector<pid_t> processes_called(std::string_view wanted) {
  std::vector<pid_t> processes = descendants();
  std::erase_if(processes, [&](pid_t process) {
    std::string name;
    std::ifstream(std::format("/proc/{}/comm", process)) >> name;
    return name != wanted;
  });
  return processes;
}

class MachineFaults : public UserProject {
 protected:
  void SetUp() override {
    // Whatever outlives dart-ci becomes a child of this process.
    ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    tests = "{lengths: {1: all, 2: all}, verbs: [click], explore: 0}";
    use(fixture("conformance-qt6"));
    run(0);
    recorded_ = baseline_files();
  }

  void TearDown() override {
    EXPECT_EQ(baseline_files(), recorded_);
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 3);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
  }

  // The application hangs in Reset, so the run cannot end before it is disturbed.
  ToolResult disturb(const Words& arguments, const std::function<void(pid_t dart_ci)>& disturbance) {
    application = "  timeouts: {step: 2s}";
    use(fixture("conformance-qt6"), "hang,wrong-text");
    const TemporaryFolder logs;
    const Descriptor log(creat((logs / "errors").c_str(), 0600));
    ChildProcess process({command_for(arguments), {}, folder.path()},
                         {.errors = log.get(), .inherits_environment = true});

    // The second is a snapshot, so the start is over.
    std::vector<pid_t> applications;
    while ((applications = processes_called("conformance-qt6")).size() < 2) usleep(1000);
    std::error_code ended;
    const fs::path scratch =
        fs::read_symlink(std::format("/proc/{}/cwd", applications.front()), ended).parent_path();
    disturbance(process.id());
    const ExitStatus status = process.wait();

    // This never returns if a process stays behind.
    while (waitpid(-1, nullptr, 0) > 0) continue;
    EXPECT_FALSE(exists(scratch)) << scratch;
    return {status, "", read_file(logs / "errors")};
  }

  void expect_cancelled(const ToolResult& result) {
    EXPECT_THAT(result, ExitsSaying(2, "cancelled"));
    EXPECT_TRUE(last_trace().cancelled);
    EXPECT_THAT(findings_of(last_trace()), testing::Each(testing::Not(HasSubstr("crash"))));
    expect_valid_junit();
    EXPECT_THAT(read_file(folder / "dart-out/junit.xml"), HasSubstr(R"(<failure type="incomplete")"));
    EXPECT_TRUE(exists(folder / "dart-out/index.html"));
    EXPECT_THAT(dart_ci({"approve", "--crashes"}), ExitsSaying(2, "cancelled"));
    EXPECT_THAT(dart_ci({"report"}), ExitsSaying(2, "cancelled"));
  }

  void expect_no_report() const {
    for (const char* report : {"junit.xml", "trace.xml", "index.html"})
      EXPECT_FALSE(exists(folder / "dart-out" / report)) << report;
  }

  // Runs a shell script, in which $@ is dart-ci, with mounts of its own.
  [[nodiscard]] ToolResult with_own_mounts(const std::string& script) const {
    Words command{"unshare", "--map-root-user", "--mount", "sh", "-ec", script, "sh"};
    std::ranges::copy(command_for({}), std::back_inserter(command));
    return run_tool(command, folder.path());
  }

 private:
  Documents recorded_;
};

TEST_F(MachineFaults, CtrlCLeavesPartialReports) {
  expect_cancelled(disturb({"run"}, [](pid_t dart_ci) { kill(dart_ci, SIGINT); }));
}

TEST_F(MachineFaults, ACancelledRecordingLeavesTheOldBaseline) {
  expect_cancelled(disturb({"run", "--record"}, [](pid_t dart_ci) { kill(dart_ci, SIGTERM); }));
}

TEST_F(MachineFaults, TerminatingEveryProcessOfTheJobIsNoCrash) {
  expect_cancelled(disturb({"run"}, [](pid_t /*dart_ci*/) {
    for (const pid_t process : descendants()) kill(process, SIGTERM);
  }));
}

TEST_F(MachineFaults, SigkillLeavesNoOldReport) {
  EXPECT_EQ(disturb({"run", "--record"}, [](pid_t dart_ci) { kill(dart_ci, SIGKILL); }).status.signal,
            SIGKILL);
  expect_no_report();
  use(fixture("conformance-qt6"));
  run(0);
}

TEST_F(MachineFaults, AKilledXServerIsNotTheApplicationsFault) {
  const auto kill_server = [](pid_t /*dart_ci*/) { kill(processes_called("Xvfb").at(0), SIGKILL); };
  EXPECT_THAT(disturb({"run", "--record"}, kill_server), ExitsSaying(2, "X server has stopped"));
  expect_no_report();
}

TEST_F(MachineFaults, ASecondRunInTheFolderIsRefused) {
  expect_cancelled(disturb({"run"}, [&](pid_t first) {
    EXPECT_THAT(dart_ci({"run", "--record"}), ExitsSaying(2, "another dart-ci"));
    kill(first, SIGINT);
  }));
}

TEST_F(MachineFaults, AFullDiskLeavesNoPartOfAReport) {
  REQUIRE_KERNEL_FEATURE(has_user_namespaces(), "user namespaces");
  EXPECT_THAT(with_own_mounts(R"(mount -t tmpfs -o size=8k none dart-out
                                 "$@" run || { test ! -e dart-out/junit.xml && exit 7; })"),
              ExitsSaying(7, "No space left"));
}

TEST_F(MachineFaults, AFullDiskLeavesTheOldBaseline) {
  REQUIRE_KERNEL_FEATURE(has_user_namespaces(), "user namespaces");
  const TemporaryFolder small;
  EXPECT_THAT(with_own_mounts(std::format(R"(small={}
      mount -t tmpfs -o size=200k none $small
      cp -r dart-baseline $small/baseline
      head -c 1M /dev/zero >$small/filler || true
      "$@" run --record --baseline $small/baseline || status=$?
      diff -r dart-baseline $small/baseline
      test $(ls -A $small | wc -l) = 2 && exit $status)",
                                          small.path().string())),
              ExitsSaying(2, "baseline is unchanged"));
}

TEST_F(MachineFaults, AFullTemporaryFolderGivesNoVerdict) {
  REQUIRE_KERNEL_FEATURE(has_user_namespaces(), "user namespaces");
  // The project is in /tmp too, so it is mounted there again.
  EXPECT_THAT(with_own_mounts(R"(mkdir dart-out/saved && mount --bind . dart-out/saved && here=$PWD
      mount -t tmpfs -o size=900k none /tmp
      mkdir -p $here && mount --no-canonicalize --bind dart-out/saved $here && cd $here
      exec "$@" run)"),
              ExitsSaying(2, "/tmp is full"));
}

}  // namespace
}  // namespace dart

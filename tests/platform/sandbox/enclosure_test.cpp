#include <sched.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <format>
#include <thread>

#include "platform/probe/channel.h"
#include "platform/process/tool.h"
#include "tests/platform/process/removal.h"
#include "tests/platform/sandbox/sandbox_fixture.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Keeping : public SandboxFixture {};
INSTANTIATE_TEST_SUITE_P(Enclosure, Keeping, testing::Values(no_sandbox, namespaces, landlock),
                         testing::PrintToStringParamName());

Command shell(const std::string& script) { return {{"/bin/sh", "-c", script}}; }

TEST_P(Keeping, ReportsHowAProgramEnded) {
  const CapturedStream output;
  const pid_t process = enclosure().start(shell("echo $$; echo complaint >&2; exit 3"), output.descriptor());
  const Enclosure::Exit exit = await_exit();
  EXPECT_EQ(exit.process, process);
  EXPECT_EQ(exit.status.code, 3);
  EXPECT_TRUE(exit.last);
  EXPECT_EQ(output.text(), std::format("{}\ncomplaint\n", process));

  enclosure().start(shell("kill -SEGV $$"), output.descriptor());
  EXPECT_EQ(await_exit().status.signal, SIGSEGV);
}

TEST_P(Keeping, GivesExactlyTheCommandsEnvironmentAndFolder) {
  EXPECT_EQ(output_of({{"/usr/bin/env"}, {{"WORDS", "a b"}}}), "WORDS=a b\n");
  EXPECT_EQ(output_of({{"/bin/pwd"}, {}, home.path()}), home.path().string() + "\n");
}

TEST_P(Keeping, PassesOnNothingOfTheOwnersState) {
  const Descriptor leaked(dup(STDERR_FILENO));
  const mode_t old_mask = umask(077);
  const auto old_on_pipe = signal(SIGPIPE, SIG_IGN);
  enclosure();
  signal(SIGPIPE, old_on_pipe);
  umask(old_mask);

  EXPECT_THAT(output_of({{"/bin/cat", "/proc/self/status"}}),
              AllOf(HasSubstr("Umask:\t0022"), HasSubstr("SigBlk:\t0000000000000000"),
                    HasSubstr("SigIgn:\t0000000000000000")));
  EXPECT_EQ(output_of(shell("ls /proc/$$/fd; readlink /proc/$$/fd/0")), "0\n1\n2\n/dev/null\n");
  EXPECT_EQ(output_of(shell("ulimit -Hc")), "0\n");
  EXPECT_EQ(output_of(shell("read pid name state parent group rest < /proc/$$/stat; echo $((group - pid))")),
            "0\n");
}

TEST_P(Keeping, ExplainsAProgramThatCannotStart) {
  const CapturedStream output;
  EXPECT_THAT([&] { enclosure().start({{"/no/such/program"}}, output.descriptor()); },
              ThrowsMessage<Error>(AllOf(HasSubstr("/no/such/program"), HasSubstr("No such file"))));
  EXPECT_THAT([&] { enclosure().start({{"/bin/true"}, {}, "/no/such/folder"}, output.descriptor()); },
              ThrowsMessage<Error>(HasSubstr("cannot enter /no/such/folder")));
  EXPECT_FALSE(enclosure().next_exit());
  EXPECT_EQ(output_of(shell("echo alive")), "alive\n");
}

TEST_P(Keeping, ReportsADaemonsExit) {
  enclosure().start(subject("exit-as-daemon", "7"), CapturedStream().descriptor());
  EXPECT_FALSE(await_exit().last);
  const Enclosure::Exit daemon = await_exit();
  EXPECT_EQ(daemon.status.code, 7);
  EXPECT_TRUE(daemon.last);
}

TEST_P(Keeping, KeepsMoreExitsThanItsSocketHolds) {
  constexpr int orphans = 600;
  const Lifeline lifeline = start_until_ready(subject("leave-orphans", std::to_string(orphans)));
  ASSERT_TRUE(becomes_readable(lifeline.ours.get()));
  enclosure().start(shell(":"), CapturedStream().descriptor());
  for (int exit = 0; exit < orphans + 1; ++exit) await_exit();
  EXPECT_TRUE(await_exit().last);
}

TEST_P(Keeping, EndsEverythingAndStartsAgain) {
  for (int round = 0; round < 3; ++round) {
    const Lifeline daemon = start_until_ready(subject("stay-as-daemon"));
    EXPECT_FALSE(daemon.is_closed());
    enclosure().end_all();
    EXPECT_TRUE(daemon.is_closed());
    EXPECT_FALSE(enclosure().next_exit());
  }
}

TEST_P(Keeping, LetsNothingOutliveIt) {
  const Lifeline daemon = start_until_ready(subject("stay-as-daemon"));
  destroy_enclosure();
  EXPECT_TRUE(daemon.is_closed());
}

TEST_P(Keeping, OutlivesTheThreadThatMadeItAndKeepsItsAffinity) {
  int core = 0;
  std::thread([&] {
    cpu_set_t cores{};
    core = sched_getcpu();
    CPU_SET(core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
    enclosure();
  }).join();
  EXPECT_THAT(output_of({{"/bin/cat", "/proc/self/status"}}),
              HasSubstr(std::format("Cpus_allowed_list:\t{}\n", core)));
}

TEST_P(Keeping, LeavesNothingWhenItsOwnersGroupIsKilled) {
  Lifeline daemon;
  SocketPair report;
  const pid_t owner = fork();
  if (owner == 0) {
    setpgid(0, 0);
    const ScratchFolder scratch;
    policy.writable.push_back(scratch.path());
    enclosure().start(subject("litter", scratch.path()), daemon.theirs.get());
    wire::send_message(report.theirs.get(), scratch.path().native());
    while (true) pause();
  }
  report.theirs = {};
  std::string folder;
  ASSERT_TRUE(wire::receive_message(report.ours.get(), folder));
  EXPECT_TRUE(daemon.hears_ready());
  killpg(owner, SIGKILL);
  waitpid(owner, nullptr, 0);

  EXPECT_TRUE(gets_removed(folder));
  EXPECT_TRUE(daemon.is_closed());
}

TEST_P(Keeping, WorksFromAHiddenFolderWithSpacesInItsName) {
  const ScratchFolder hidden;
  const auto copy = hidden.path() / "my \"own\" tests";
  std::filesystem::copy_file("/proc/self/exe", copy);
  const auto filter = std::format("--gtest_filter=*.ReportsHowAProgramEnded/{}", GetParam().name);
  EXPECT_THAT(run_tool({copy, filter}).output, HasSubstr("[  PASSED  ] 1 test."));
}

}  // namespace
}  // namespace dart

#include "platform/sandbox/launch.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <format>
#include <fstream>

#include "platform/probe/channel.h"
#include "platform/process/child_process.h"
#include "platform/process/exec_strings.h"
#include "platform/process/socket_pair.h"
#include "platform/process/system_error.h"

namespace dart {
namespace {

void reset_signals() {
  // The C library's own function refuses the two signals that it reserves, yet they too can come ignored.
  const struct sigaction default_action{};
  for (int number = 1; number < NSIG; ++number)
    syscall(SYS_rt_sigaction, number, &default_action, nullptr, NSIG / 8);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

void forbid_core_dumps() {
  rlimit limit{};
  getrlimit(RLIMIT_CORE, &limit);
  // One byte is too little for a file, and unlike zero it also stops a dump that is piped to a crash
  // reporter.
  limit.rlim_cur = limit.rlim_max = std::min<rlim_t>(1, limit.rlim_max);
  setrlimit(RLIMIT_CORE, &limit);
}

// If memory runs out, the kernel is to end the application, and not dart-ci or its CI's agent.
void offer_to_memory_killer() { std::ofstream("/proc/self/oom_score_adj") << 500; }

void set_streams(int output) {
  checked(dup2(open("/dev/null", O_RDONLY), STDIN_FILENO), "open /dev/null");
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    checked(dup2(output, stream), "redirect its output");
  withhold_descriptors();
}

void become(const Command& command, int output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setpgid(0, 0);
  umask(S_IWGRP | S_IWOTH);
  forbid_core_dumps();
  set_streams(output);
  if (!command.directory.empty()) {
    checked(chdir(command.directory.c_str()), std::format("enter {}", command.directory.string()));
  }
  reset_signals();
  checked(execve(command.arguments.front().c_str(), ExecStrings(command.arguments).get(),
                 ExecStrings(command.environment).get()),
          "execute it");
}

}  // namespace

Launched launch(const Command& command, int output, const std::optional<Confinement>& confinement) {
  // The child reports its listener, or an empty descriptor and then an error. Executing closes the socket.
  SocketPair report;
  Launched launched{checked(fork(), "fork")};
  if (launched.process == 0) {
    try {
      offer_to_memory_killer();
      if (confinement) send_descriptor(report.theirs.get(), confinement->enter().get());
      become(command, output);
    } catch (const std::exception& error) {
      send_descriptor(report.theirs.get(), -1);
      wire::send_message(report.theirs.get(), error.what());
    }
    _exit(EXIT_FAILURE);
  }
  report.theirs = {};
  for (Descriptor listener; receive_descriptor(report.ours.get(), listener);) {
    if (!listener) {
      std::string error;
      wire::receive_message(report.ours.get(), error);
      waitpid(launched.process, nullptr, 0);
      throw Error("{}", error);
    }
    launched.listener = std::move(listener);
  }
  return launched;
}

}  // namespace dart

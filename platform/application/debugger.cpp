#include "platform/application/debugger.h"

#include <array>
#include <csignal>
#include <format>

#include "engine/support/error.h"
#include "platform/probe/protocol.h"
#include "platform/process/sockets.h"
#include "platform/process/tool.h"

namespace dart {
namespace {

Command gdb_command(pid_t application, int ready) {
  const auto gdb = find_program("gdb");
  if (!gdb) throw Error("--debugger needs gdb, which is not on PATH: install it");
  const std::string own_signals = std::format("SIG{} SIG{}", SIGRTMAX - protocol::park_signal_offset,
                                              SIGRTMAX - protocol::wake_signal_offset);
  return {{*gdb, "--quiet", "-iex", "set sysroot /", "-iex", "set debuginfod enabled off", "--pid",
           std::to_string(application), "-ex", "handle " + own_signals + " nostop noprint pass", "-ex",
           std::format("shell echo >/proc/self/fd/{}", ready), "-ex", "continue"},
          {},
          "."};
}

}  // namespace

Debugger::Debugger(pid_t application)
    : process_(gdb_command(application, told_.writing_end()), {.input = STDIN_FILENO,
                                                               .output = STDOUT_FILENO,
                                                               .errors = STDERR_FILENO,
                                                               .inherited = told_.writing_end(),
                                                               .inherits_environment = true}) {
  // Ctrl-C is for gdb now.
  std::signal(SIGINT, SIG_IGN);
  if (wait_for_any(std::array{told_.reading_end()},
                   std::chrono::steady_clock::now() + std::chrono::minutes(2)) < 0) {
    throw Error("gdb did not attach to process {}: see its messages above", application);
  }
}

}  // namespace dart

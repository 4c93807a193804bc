#include "platform/sandbox/self_check.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <cstdio>

#include "platform/process/captured_stream.h"
#include "platform/process/own_program.h"
#include "platform/sandbox/enclosure.h"

namespace dart {

void check_sandbox(SandboxKind kind) {
  const auto executable = std::filesystem::read_symlink(own_executable);
  SandboxPolicy policy{.kind = kind, .readable = own_libraries()};
  policy.readable.push_back(executable);
  Enclosure enclosure(policy);
  const CapturedStream output;
  enclosure.start(own_command(self_check_role, executable), output.descriptor());
  pollfd exits{enclosure.exit_descriptor(), POLLIN};
  checked(TEMP_FAILURE_RETRY(poll(&exits, 1, -1)), "wait for the sandbox's check");
  const ExitStatus status = enclosure.next_exit().value().status;
  if (status.code != 0 || status.signal != 0) throw Error("a trial program failed in it: {}", output.text());
}

void run_self_check() {
  // The kernel would find that this is no socket. Only the keeper says that it does not exist.
  const sockaddr_un address{AF_UNIX, "/dev/null"};
  const int result =
      connect(socket(AF_UNIX, SOCK_STREAM, 0), reinterpret_cast<const sockaddr*>(&address), sizeof address);
  const bool supervised = result < 0 && errno == ENOENT;
  if (!supervised)
    dprintf(STDERR_FILENO, "its system calls cannot be inspected (%m); see kernel.yama.ptrace_scope");
  // Skips the exit handlers of a coverage or sanitizer build, which the sandbox would hinder.
  _exit(supervised ? EXIT_SUCCESS : EXIT_FAILURE);
}

}  // namespace dart

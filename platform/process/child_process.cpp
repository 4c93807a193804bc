#include "platform/process/child_process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <csignal>

#include "engine/support/error.h"
#include "platform/process/descriptor.h"
#include "platform/process/exec_strings.h"
#include "platform/process/system_error.h"

#if __has_include(<boost/process/v1/child.hpp>)
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace process = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace process = boost::process;
#endif

namespace dart {
namespace {

// The copy lies above the standard streams, so that setting one of them cannot overwrite another's source.
Descriptor copy_of_stream(int stream) {
  const Descriptor nothing(checked(open("/dev/null", O_RDWR | O_CLOEXEC), "open /dev/null"));
  return Descriptor(checked(fcntl(stream < 0 ? nothing.get() : stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1),
                            "copy a descriptor"));
}

}  // namespace

struct ChildProcess::Handle {
  process::child child;
};

ChildProcess::ChildProcess(const Command& command, const ChildOptions& options) {
  const std::array streams{copy_of_stream(options.input), copy_of_stream(options.output),
                           copy_of_stream(options.errors)};
  ExecStrings environment(command.environment);
  const auto prepare = [&](auto& executor) {
    if (options.outlives_parent) {
      setsid();
    } else {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
    }
    for (int number = 0; const Descriptor& stream : streams) dup2(stream.get(), number++);
    withhold_descriptors();
    if (options.inherited >= 0) fcntl(options.inherited, F_SETFD, 0);
    if (!options.inherits_environment) executor.env = environment.get();
    if (!command.directory.empty() && chdir(command.directory.c_str()) != 0) {
      executor.set_error(std::error_code(errno, std::system_category()), "cannot enter its folder");
      _exit(EXIT_FAILURE);
    }
  };
  try {
    handle_ = std::make_unique<Handle>(
        process::child(process::exe = command.arguments.front(),
                       process::args = std::vector(command.arguments.begin() + 1, command.arguments.end()),
                       process::extend::on_exec_setup = prepare));
  } catch (const std::system_error& error) {
    throw Error("cannot start {}: {}", command.arguments.front(), error.what());
  }
}

ChildProcess::~ChildProcess() {
  // Boost's own destructor kills too, but leaves a zombie.
  std::error_code ignored;
  if (handle_->child.running(ignored)) kill(id(), SIGKILL);
  handle_->child.wait(ignored);
}

pid_t ChildProcess::id() const { return handle_->child.id(); }

ExitStatus ChildProcess::wait() {
  std::error_code ignored;
  handle_->child.wait(ignored);
  return decode_wait_status(handle_->child.native_exit_code());
}

ExitStatus decode_wait_status(int status) {
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 0, WIFSIGNALED(status) ? WTERMSIG(status) : 0};
}

void withhold_descriptors() {
  constexpr int first = STDERR_FILENO + 1;
  if (close_range(first, ~0U, CLOSE_RANGE_CLOEXEC) == 0) return;
  // Before Linux 5.11. The limit on descriptors can be a billion in a container, so it is no use as a bound.
  constexpr int highest_likely = 4096;
  for (int number = first; number < highest_likely; ++number) fcntl(number, F_SETFD, FD_CLOEXEC);
}

}  // namespace dart

// Appends each step to the file $STEPS: its test's length, then its coverage message as a text.
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>

#include "platform/probe/coverage_counters.h"
#include "steps.h"

namespace {

int last_length = 0;

void end_last_step() { end_step(last_length); }

}  // namespace

void end_step(int length) {
  // Registered this late so that it runs before the coverage runtime's own handler.
  [[maybe_unused]] static const int registered = std::atexit(end_last_step);
  last_length = length;
  dart::wire::Writer message;
  dart::probe::take_coverage(message);
  std::ofstream(std::getenv("STEPS"), std::ios::app)
      << dart::wire::Writer().put(length).put(message.bytes()).bytes();
}

int run_dialog(int choices) {
  end_last_step();
  for (int answer = 0; answer < choices; ++answer) {
    const auto copy = static_cast<pid_t>(syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0));
    if (copy == 0) return answer;
    waitpid(copy, nullptr, 0);
  }
  _exit(0);
}

void end_test(int length) {
  end_step(length);
  kill(getpid(), SIGKILL);
}

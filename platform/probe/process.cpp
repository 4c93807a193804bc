#include "platform/probe/process.h"

#include <pthread.h>
#include <unistd.h>

#include <csignal>

#include "platform/probe/chromium.h"
#include "platform/probe/interpose.h"
#include "platform/probe/link.h"

namespace dart::probe {
namespace {

enum class Part { unknown, candidate, application, helper, bystander };
Part part = Part::unknown;
pid_t application_pid = 0;
pthread_t gui_thread;

struct Successor {
  pid_t process = 0;
  pid_t thread = 0;
};
constinit Successor successor;

// The constructors of other libraries run before the probe's, and already call what it interposes.
void find_part() {
  if (part != Part::unknown) return;
  gui_thread = pthread_self();
  part = is_chromium_helper() ? Part::helper : board().claimed ? Part::bystander : Part::candidate;
}

__attribute__((constructor)) void follow_forks() {
  find_part();
  pthread_atfork(nullptr, nullptr, [] {
    if (part == Part::application) part = Part::bystander;
    gui_thread = pthread_self();
  });
}

}  // namespace

bool is_bystander() {
  find_part();
  return part == Part::bystander;
}

bool is_gui_thread() {
  find_part();
  return pthread_self() == gui_thread;
}

// In a copy it is the thread that forked, and so the first.
pid_t gui_thread_id() { return successor.process == real_pid() ? successor.thread : real_pid(); }

void become_gui_thread() {
  find_part();
  successor = {real_pid(), gettid()};
  gui_thread = pthread_self();
}

bool has_event_thread() { return successor.thread != 0; }

bool claim_application() {
  application_pid = real_pid();
  part = board().claimed.exchange(true) ? Part::bystander : Part::application;
  return is_application();
}

bool is_application() { return part == Part::application; }

pid_t real_pid() { return REAL(getpid)(); }

// Lock files and single-instance checks remember the process id, so it does not change in a copy.
INTERPOSED pid_t getpid() noexcept { return is_application() ? application_pid : real_pid(); }

INTERPOSED int kill(pid_t process, int signal) noexcept {
  return REAL(kill)(is_application() && process == application_pid ? real_pid() : process, signal);
}

}  // namespace dart::probe

// The handlers of the signals that mean a crash. The application's own are wrapped and not replaced, since
// some recover, as a JVM's does. One that ends the process has not recovered, whatever status it gives.
#include "platform/probe/session/crash_signals.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <utility>

#include <sys/syscall.h>
#include "platform/probe/chromium.h"
#include "platform/probe/interpose.h"
#include "platform/probe/link.h"
#include "platform/probe/process.h"
#include "platform/probe/session/faults.h"
#include "platform/probe/session/stack_message.h"

namespace dart::probe {
namespace {

constexpr auto crash_signals = std::to_array({SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS});

struct ActiveHandler {
  int signal = 0;
  const void* trampoline = nullptr;
};

// As the application set them, by signal.
constinit std::array<struct sigaction, 32> application_actions{};
constinit thread_local ActiveHandler active_handler;

void on_crash_signal(int signal, siginfo_t* info, void* context) {
  const struct sigaction action = application_actions[signal];
  if (action.sa_handler == SIG_DFL) {
    report_crash(signal, __builtin_return_address(0));
    return raise_unhandled(signal);
  }
  if ((action.sa_flags & SA_RESETHAND) != 0) application_actions[signal] = {};
  const ActiveHandler outer = std::exchange(active_handler, {signal, __builtin_return_address(0)});
  (action.sa_flags & SA_SIGINFO) != 0 ? action.sa_sigaction(signal, info, context)
                                      : action.sa_handler(signal);
  active_handler = outer;
}

int set_crash_action(int signal, const struct sigaction& requested) {
  struct sigaction action = requested;
  application_actions[signal] = requested;
  if (requested.sa_handler != SIG_IGN) {
    action.sa_sigaction = on_crash_signal;
    action.sa_flags = static_cast<int>((action.sa_flags | SA_SIGINFO) & ~SA_RESETHAND);
  }
  if (requested.sa_handler == SIG_DFL) action.sa_flags |= SA_ONSTACK;
  return REAL(sigaction)(signal, &action, nullptr);
}

sighandler_t set_crash_handler(int signal, sighandler_t handler, int flags) {
  struct sigaction action{};
  struct sigaction previous{};
  action.sa_handler = handler;
  action.sa_flags = flags;
  return sigaction(signal, &action, &previous) == 0 ? previous.sa_handler : SIG_ERR;
}

// For a child that the probe is not loaded into. Any other has written the fault file already.
void report_child_signal(int signal) {
  if (!is_crash_signal(signal) || !is_application() || board().signs.chromium) return;
  write_fault_file(StackMessage().put(protocol::Reply::child_fault).put(signal).put_text("").get_bytes());
}

}  // namespace

bool is_crash_signal(int signal) { return std::ranges::contains(crash_signals, signal); }

void handle_crash_signals() {
  for (const int signal : crash_signals) {
    struct sigaction present{};
    REAL(sigaction)(signal, nullptr, &present);
    if (present.sa_handler == SIG_DFL) set_crash_action(signal, present);
  }
}

void raise_unhandled(int signal) {
  const struct sigaction action{};
  REAL(sigaction)(signal, &action, nullptr);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, signal);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  raise(signal);
}

void end_if_in_crash_handler() {
  // A handler that left by `siglongjmp` has recovered.
  if (active_handler.signal == 0 || !is_on_stack(active_handler.trampoline)) {
    active_handler = {};
    return;
  }
  report_crash(active_handler.signal, active_handler.trampoline);
  raise_unhandled(active_handler.signal);
}

}  // namespace dart::probe

using namespace dart::probe;

INTERPOSED int sigaction(int signal, const struct sigaction* action, struct sigaction* previous) noexcept {
  if (!is_crash_signal(signal)) return REAL(sigaction)(signal, action, previous);
  struct sigaction present{};
  REAL(sigaction)(signal, nullptr, &present);
  if (present.sa_sigaction == on_crash_signal) present = application_actions[signal];
  const int result = action == nullptr ? 0 : set_crash_action(signal, *action);
  if (previous != nullptr) *previous = present;
  return result;
}

INTERPOSED sighandler_t signal(int number, sighandler_t handler) noexcept {
  return is_crash_signal(number) ? set_crash_handler(number, handler, SA_RESTART)
                                 : REAL(signal)(number, handler);
}

// What `signal` means in strict ISO C.
INTERPOSED sighandler_t __sysv_signal(int number, sighandler_t handler) noexcept {
  return is_crash_signal(number)
             ? set_crash_handler(number, handler, static_cast<int>(SA_RESETHAND | SA_NODEFER))
             : REAL(__sysv_signal)(number, handler);
}

INTERPOSED void exit(int status) noexcept {
  end_if_in_crash_handler();
  REAL(exit)(status);
  std::unreachable();
}

INTERPOSED void _Exit(int status) noexcept {
  end_if_in_crash_handler();
  // The first use of REAL(_Exit) would call `dlsym`, which is not safe after `vfork`.
  for (;;) REAL(syscall)(SYS_exit_group, status);
}

INTERPOSED void _exit(int status) { _Exit(status); }

INTERPOSED pid_t waitpid(pid_t child, int* status, int options) {
  const pid_t ended = REAL(waitpid)(child, status, options);
  if (ended <= 0 || status == nullptr || !WIFSIGNALED(*status)) return ended;
  record_helper_signal(WTERMSIG(*status));
  report_child_signal(WTERMSIG(*status));
  return ended;
}

#include "platform/probe/signals.h"

#include <pthread.h>

#include <utility>

#include "platform/probe/interpose.h"

namespace dart::probe {
namespace {

thread_local bool interrupted = false;

// GLib's worker thread, for one, blocks every signal.
const sigset_t* without_own(int how, const sigset_t* signals, sigset_t& copy) {
  if (signals == nullptr || how == SIG_UNBLOCK) return signals;
  copy = *signals;
  for (const int signal : {park_signal(), wake_signal(), stack_signal()}) sigdelset(&copy, signal);
  return &copy;
}

__attribute__((constructor)) void handle_waking() {
  struct sigaction action{};
  action.sa_handler = [](int) { note_own_interruption(); };
  sigaction(wake_signal(), &action, nullptr);
}

}  // namespace

void note_own_interruption() { interrupted = true; }

bool take_own_interruption() { return std::exchange(interrupted, false); }

INTERPOSED int pthread_sigmask(int how, const sigset_t* signals, sigset_t* old) noexcept {
  sigset_t copy;
  return REAL(pthread_sigmask)(how, without_own(how, signals, copy), old);
}

INTERPOSED int sigprocmask(int how, const sigset_t* signals, sigset_t* old) noexcept {
  sigset_t copy;
  return REAL(sigprocmask)(how, without_own(how, signals, copy), old);
}

}  // namespace dart::probe

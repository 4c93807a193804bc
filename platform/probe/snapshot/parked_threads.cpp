#include "platform/probe/snapshot/parked_threads.h"

#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdint>
#include <span>

#include "platform/probe/idle/threads.h"
#include "platform/probe/interpose.h"
#include "platform/probe/process.h"
#include "platform/probe/signals.h"
#include "platform/probe/snapshot/snapshot.h"
#include "platform/probe/time/clock.h"

namespace dart::probe {
namespace {

using namespace std::chrono_literals;

constexpr int most_threads = 128;

// These live on each thread's own stack, which a copy has to touch in any case.
struct Parked {
  ucontext_t context;
  pthread_t thread;
  void* thread_pointer;
  void* exit_futex;  // the kernel clears it when the thread exits, which ends a `pthread_join`
  alignas(16) std::array<char, 1024> first_stack;
};

struct Revived {
  pthread_t thread = 0;
  pid_t recorded_id = 0;
  pid_t id = 0;
};

constinit std::array<Parked*, most_threads> parked{};
constinit std::array<Revived, most_threads + 1> revived{};
constinit std::size_t revived_count = 0;
constinit std::atomic<int> arrived = 0;
constinit std::atomic<int> waiting = 0;
enum Gate : int { gate_open, gate_closed, gate_to_end };
constinit std::atomic<int> gate = gate_open;

// glibc describes the layout of its thread record for debuggers: size, count and offset of each field.
pid_t* recorded_id_of(pthread_t thread) {
  static const auto* const field =
      static_cast<const std::uint32_t*>(dlsym(RTLD_DEFAULT, "_thread_db_pthread_tid"));
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return field == nullptr ? nullptr : reinterpret_cast<pid_t*>(thread + field[2]);
}

bool is_thread_record_understood() {
  const pid_t* id = recorded_id_of(pthread_self());
  return id != nullptr && (is_copy() || *id == gettid());
}

// Returns false if the time ran out.
bool wait_while(std::atomic<int>& word, int value, const timespec* limit = nullptr) {
  return REAL(syscall)(SYS_futex, &word, FUTEX_WAIT_PRIVATE, value, limit) == 0 || errno != ETIMEDOUT;
}

void wake_all(std::atomic<int>& word) { REAL(syscall)(SYS_futex, &word, FUTEX_WAKE_PRIVATE, INT_MAX); }

// A thread that is joining this one would go on, and might end the process.
void end_unnoticed() {
  REAL(syscall)(SYS_set_tid_address, nullptr);
  REAL(syscall)(SYS_exit, 0);
}

void on_park_signal(int /*signal*/) {
  note_own_interruption();
  if (gate == gate_to_end) end_unnoticed();
  if (gate == gate_open) return;
  const int saved_errno = errno;
  Parked self;
  self.thread = pthread_self();
  self.thread_pointer = __builtin_thread_pointer();
  // Up to glibc 2.42 it is the recorded id, which has to serve on a kernel without PR_GET_TID_ADDRESS.
  self.exit_futex = recorded_id_of(self.thread);
  prctl(PR_GET_TID_ADDRESS, &self.exit_futex);
  parked[arrived++] = &self;
  volatile bool counted = false;
  getcontext(&self.context);
  if (!counted) {
    counted = true;
    ++waiting;
    wake_all(waiting);
  }
  while (gate == gate_closed) wait_while(gate, gate_closed);
  if (gate == gate_to_end) end_unnoticed();
  --waiting;
  errno = saved_errno;
}

int resume(void* thread) { return setcontext(&static_cast<Parked*>(thread)->context); }

void note_revived(pthread_t thread, pid_t id) {
  revived[revived_count++] = {thread, *recorded_id_of(thread), id};
}

}  // namespace

std::string_view ParkedThreads::park() {
  if (!is_thread_record_understood()) return "its C library is not one that dart-ci can fork with threads";
  const auto threads = other_threads();
  if (threads.size() > most_threads) return "it has too many threads";
  struct sigaction action{};
  action.sa_handler = on_park_signal;
  action.sa_flags = SA_RESTART;
  sigaction(park_signal(), &action, nullptr);
  holding_ = true;
  arrived = 0;
  waiting = 0;  // The self-test parks in a copy, whose earlier threads were never revived.
  gate = gate_closed;
  for (const pid_t thread : threads) tgkill(real_pid(), thread, park_signal());
  const timespec limit = to_timespec(1s);
  for (int count = 0; (count = waiting) < std::ssize(threads);) {
    if (!wait_while(waiting, count, &limit)) return "a thread could not be stopped";
  }
  return {};
}

void ParkedThreads::revive() {
  constexpr int as_a_thread = CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD |
                              CLONE_SYSVSEM | CLONE_SETTLS | CLONE_CHILD_CLEARTID;
  holding_ = false;
  gate = gate_open;
  revived_count = 0;
  note_revived(pthread_self(), real_pid());
  // A sanitizer's wrapper around `clone` would take the thread for a new process.
  static const auto start = reinterpret_cast<decltype(&clone)>(dlsym(RTLD_DEFAULT, "__clone"));
  for (Parked* thread : std::span(parked).first(arrived)) {
    const pthread_t handle = thread->thread;
    note_revived(handle, start(resume, thread->first_stack.end(), as_a_thread, thread, nullptr,
                               thread->thread_pointer, thread->exit_futex));
  }
  while (waiting != 0) sched_yield();
}

ParkedThreads::~ParkedThreads() {
  if (!holding_) return;
  gate = gate_open;
  wake_all(gate);
  while (waiting != 0) sched_yield();
}

bool end_other_threads() {
  gate = gate_to_end;
  wake_all(gate);
  const Nanoseconds limit = real_now() + 1s;
  // One may start another before it ends.
  for (auto threads = other_threads(); !threads.empty(); threads = other_threads()) {
    for (const pid_t thread : threads) tgkill(real_pid(), thread, park_signal());
    for (const pid_t thread : threads) {
      while (tgkill(real_pid(), thread, 0) == 0) {
        if (real_now() > limit) return false;
        sched_yield();
      }
    }
  }
  return true;
}

INTERPOSED int pthread_kill(pthread_t thread, int signal) noexcept {
  for (const Revived& other : std::span(revived).first(is_copy() ? revived_count : 0)) {
    if (other.thread != thread || other.recorded_id != *recorded_id_of(thread)) continue;
    return tgkill(real_pid(), other.id, signal) == 0 ? 0 : errno;
  }
  return REAL(pthread_kill)(thread, signal);
}

}  // namespace dart::probe

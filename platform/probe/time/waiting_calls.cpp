// The C library's ways to wait for a while, put on the application's clock. Waits on descriptors are in
// idle/polling_calls.cpp.
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdarg>

#include "platform/probe/interpose.h"
#include "platform/probe/modules.h"
#include "platform/probe/process.h"
#include "platform/probe/time/timed_wait.h"

namespace dart::probe {
namespace {

timespec real_deadline(Nanoseconds limit) { return to_timespec(real_now() + limit); }

int sleep_until(Nanoseconds deadline, timespec* remaining) {
  const bool interrupted = wait_until(deadline, [](Nanoseconds limit) {
    const timespec duration = to_timespec(limit);
    const bool failed = limit.count() > 0 && REAL(nanosleep)(&duration, nullptr) != 0;
    return attempt_from(!failed, failed);
  });
  if (interrupted && remaining != nullptr) *remaining = to_timespec(deadline - now());
  return interrupted ? EINTR : 0;
}

int with_errno(int error) {
  if (error != 0) errno = error;
  return error == 0 ? 0 : -1;
}

// The attributes of a condition variable cannot be read back, but its two possible clocks are decades apart.
clockid_t clock_of(const timespec& deadline) {
  timespec date{};
  clock_gettime(CLOCK_REALTIME, &date);
  return deadline.tv_sec > date.tv_sec / 2 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
}

long wait_on_futex(long address, long operation, long value, const timespec& time, long bits) {
  const bool relative = (operation & FUTEX_CMD_MASK) == FUTEX_WAIT;
  const clockid_t clock = (operation & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
  long result = 0;
  const bool finished = wait_until(
      relative ? deadline_in(to_duration(time)) : deadline_at(clock, time), [&](Nanoseconds limit) {
        const timespec real = relative ? to_timespec(limit) : real_deadline(limit);
        result = REAL(syscall)(SYS_futex, address, operation & ~FUTEX_CLOCK_REALTIME, value, &real, 0, bits);
        return attempt_from(result != 0 && errno == ETIMEDOUT, result != 0);
      });
  return finished ? result : with_errno(ETIMEDOUT);
}

}  // namespace

INTERPOSED int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* remaining) {
  if (is_bystander()) return REAL(clock_nanosleep)(clock, flags, time, remaining);
  return (flags & TIMER_ABSTIME) != 0 ? sleep_until(deadline_at(clock, *time), nullptr)
                                      : sleep_until(deadline_in(to_duration(*time)), remaining);
}

INTERPOSED int nanosleep(const timespec* duration, timespec* remaining) {
  // The JVM sleeps this way only between looks at threads that it is stopping, and those cannot move the
  // clock.
  if (library_of(__builtin_return_address(0)) == "libjvm.so" && !is_bystander()) return sched_yield();
  return with_errno(clock_nanosleep(CLOCK_MONOTONIC, 0, duration, remaining));
}

INTERPOSED int usleep(useconds_t microseconds) {
  const timespec duration = to_timespec(std::chrono::microseconds(microseconds));
  return nanosleep(&duration, nullptr);
}

INTERPOSED unsigned sleep(unsigned seconds) {
  timespec duration{.tv_sec = seconds};
  return nanosleep(&duration, &duration) == 0 ? 0 : duration.tv_sec;
}

INTERPOSED int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock,
                                      const timespec* time) {
  if (is_bystander()) return REAL(pthread_cond_clockwait)(condition, mutex, clock, time);
  const auto waiter = [&](Nanoseconds limit) {
    const timespec real = real_deadline(limit);
    return attempt_from(REAL(pthread_cond_clockwait)(condition, mutex, CLOCK_MONOTONIC, &real) == ETIMEDOUT,
                        false);
  };
  return wait_until(deadline_at(clock, *time), waiter, condition) ? 0 : ETIMEDOUT;
}

INTERPOSED int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                      const timespec* time) {
  return pthread_cond_clockwait(condition, mutex, clock_of(*time), time);
}

INTERPOSED int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* time) {
  if (is_bystander()) return REAL(sem_clockwait)(semaphore, clock, time);
  int result = 0;
  const bool finished = wait_until(deadline_at(clock, *time), [&](Nanoseconds limit) {
    const timespec real = real_deadline(limit);
    result = REAL(sem_clockwait)(semaphore, CLOCK_MONOTONIC, &real);
    return attempt_from(result != 0 && errno == ETIMEDOUT, result != 0);
  });
  return finished ? result : with_errno(ETIMEDOUT);
}

INTERPOSED int sem_timedwait(sem_t* semaphore, const timespec* time) {
  return sem_clockwait(semaphore, CLOCK_REALTIME, time);
}

// GLib, Qt and the C++ library wait on futexes directly.
INTERPOSED long syscall(long number, ...) noexcept {
  std::array<long, 6> with{};
  va_list arguments;
  va_start(arguments, number);
  for (long& argument : with) argument = va_arg(arguments, long);
  va_end(arguments);
  const long command = with[1] & FUTEX_CMD_MASK & 0xff;
  if (number == SYS_futex && (command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET) && with[3] != 0 &&
      !is_bystander()) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return wait_on_futex(with[0], with[1], with[2], *reinterpret_cast<const timespec*>(with[3]), with[5]);
  }
  return REAL(syscall)(number, with[0], with[1], with[2], with[3], with[4], with[5]);
}

}  // namespace dart::probe

// The C library's ways to wait on descriptors. The main loop's go to the probe, and the rest keep to the
// application's clock.
#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>

#include "platform/probe/idle/main_loop.h"
#include "platform/probe/idle/quiet.h"
#include "platform/probe/interpose.h"
#include "platform/probe/process.h"
#include "platform/probe/time/timed_wait.h"

namespace dart::probe {
namespace {

// `call` takes a real timeout, or null for none, and returns what poll does.
template <typename Call>
int wait_on_descriptors(Nanoseconds timeout, Call call) {
  int result = 0;
  const auto waiter = [&](Nanoseconds limit) {
    const timespec real = to_timespec(limit);
    result = call(limit == never ? nullptr : &real);
    return attempt_from(result == 0, result < 0);
  };
  if (timeout == never || is_bystander()) {
    while (waiter(timeout) == Attempt::interrupted) {
    }
    return result;
  }
  return wait_until(deadline_in(timeout), waiter) ? result : 0;
}

Nanoseconds from_milliseconds(int timeout) {
  return timeout < 0 ? never : std::chrono::milliseconds(timeout);
}

int poll_for(pollfd* descriptors, nfds_t count, Nanoseconds timeout, const sigset_t* signals,
             const void* caller) {
  if (!is_bystander() && is_main_loop({descriptors, count}, caller)) {
    for (pollfd& descriptor : std::span(descriptors, count)) descriptor.revents = 0;
    return poll_main_loop({descriptors, count}, timeout);
  }
  return wait_on_descriptors(
      timeout, [&](const timespec* real) { return REAL(ppoll)(descriptors, count, real, signals); });
}

}  // namespace

INTERPOSED int poll(pollfd* descriptors, nfds_t count, int timeout) {
  return poll_for(descriptors, count, from_milliseconds(timeout), nullptr, __builtin_return_address(0));
}

INTERPOSED int ppoll(pollfd* descriptors, nfds_t count, const timespec* timeout, const sigset_t* signals) {
  return poll_for(descriptors, count, timeout == nullptr ? never : to_duration(*timeout), signals,
                  __builtin_return_address(0));
}

INTERPOSED int epoll_wait(int set, epoll_event* events, int capacity, int timeout) {
  return wait_on_descriptors(from_milliseconds(timeout), [&](const timespec* real) {
    const auto limit =
        real == nullptr ? -1 : std::chrono::ceil<std::chrono::milliseconds>(to_duration(*real)).count();
    return REAL(epoll_wait)(set, events, capacity, static_cast<int>(limit));
  });
}

INTERPOSED int select(int count, fd_set* readable, fd_set* writable, fd_set* failing, timeval* timeout) {
  if (count > 0 && (timeout == nullptr || is_bystander() || count > FD_SETSIZE)) {
    return REAL(select)(count, readable, writable, failing, timeout);
  }
  const std::array<fd_set*, 3> sets{readable, writable, failing};
  std::array<fd_set, 3> asked{};
  for (std::size_t index = 0; index < sets.size(); ++index) {
    if (sets[index] != nullptr) asked[index] = *sets[index];
  }
  const Nanoseconds duration =
      timeout == nullptr ? never : to_duration({timeout->tv_sec, timeout->tv_usec * 1000});
  return wait_on_descriptors(duration, [&](const timespec* real) {
    for (std::size_t index = 0; index < sets.size(); ++index) {
      if (sets[index] != nullptr) *sets[index] = asked[index];
    }
    return REAL(pselect)(count, readable, writable, failing, real, nullptr);
  });
}

}  // namespace dart::probe

#pragma once

#include <pthread.h>

#include <cerrno>

#include "platform/probe/time/clock.h"

namespace dart::probe {

enum class Attempt { finished, timed_out, interrupted };

// Classifies a system call's result. An interruption that the probe did not cause is the application's
// affair.
Attempt attempt_from(bool timed_out, bool failed);

// Something that waits for at most the given real time. It refers to a callable and does not own it, since
// allocators wait too.
class Waiter {
 public:
  template <typename Callable>
  Waiter(const Callable& callable)  // NOLINT(google-explicit-constructor)
      : callable_(&callable), call_([](const void* self, Nanoseconds limit) {
          return (*static_cast<const Callable*>(self))(limit);
        }) {}

  Attempt operator()(Nanoseconds limit) const { return call_(callable_, limit); }

 private:
  const void* callable_;
  Attempt (*call_)(const void*, Nanoseconds);
};

// Waits until `waiter` finishes (true) or the application's clock reaches `deadline` (false). A wait on
// `condition` is tried only once, since a notification between two tries would be lost: it may finish
// spuriously.
bool wait_until(Nanoseconds deadline, Waiter waiter, pthread_cond_t* condition = nullptr);

}  // namespace dart::probe

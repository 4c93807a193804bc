#include "platform/probe/time/timed_wait.h"

#include <algorithm>
#include <optional>

#include "platform/probe/idle/quiet.h"
#include "platform/probe/idle/step_cost.h"
#include "platform/probe/process.h"
#include "platform/probe/signals.h"
#include "platform/probe/time/sleepers.h"

namespace dart::probe {
namespace {

using namespace std::chrono_literals;

// The GUI thread waits for real while anything else is working, and otherwise skips to whatever is due next.
Attempt try_on_gui_thread(Nanoseconds deadline, Waiter waiter) {
  const Nanoseconds next = std::min(deadline, next_sleeper_deadline());
  const bool skips = next != never && is_quiet();
  const Attempt attempt = waiter(skips ? 0ms : 1ms);
  if (!skips || attempt != Attempt::timed_out) return attempt;
  if (!InProbe::is_active() && !has_event_thread()) add_handler_sleep(next - now(), true);
  pass_time_until(next);
  return attempt;
}

// Another thread is woken by the GUI thread when that moves the clock. But the GUI thread may be waiting for
// this very thread, and then real time has to do.
Attempt try_on_other_thread(Nanoseconds deadline, Waiter waiter, pthread_cond_t* condition) {
  static constinit thread_local std::optional<Nanoseconds> overdue;
  const Sleeper sleeper(deadline, condition);
  const Attempt attempt =
      waiter(std::clamp<Nanoseconds>(deadline == overdue ? 0s : deadline - now(), 5ms, 1h));
  overdue = attempt == Attempt::timed_out && is_gui_thread_blocked() ? std::optional(deadline) : std::nullopt;
  if (overdue && is_gui_thread_stuck()) move_clock_to(std::min(deadline, now() + 1h));
  return attempt;
}

}  // namespace

Attempt attempt_from(bool timed_out, bool failed) {
  if (timed_out) return Attempt::timed_out;
  return failed && errno == EINTR && take_own_interruption() ? Attempt::interrupted : Attempt::finished;
}

bool wait_until(Nanoseconds deadline, Waiter waiter, pthread_cond_t* condition) {
  if (deadline <= now()) return waiter(0ms) == Attempt::finished;
  do {
    const Attempt attempt = is_gui_thread() ? try_on_gui_thread(deadline, waiter)
                                            : try_on_other_thread(deadline, waiter, condition);
    if (attempt == Attempt::finished && condition == nullptr) return true;
  } while (now() < deadline && condition == nullptr);
  return now() < deadline;
}

}  // namespace dart::probe

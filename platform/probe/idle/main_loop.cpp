#include "platform/probe/idle/main_loop.h"

#include <sched.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "platform/probe/idle/children.h"
#include "platform/probe/idle/connections.h"
#include "platform/probe/idle/quiet.h"
#include "platform/probe/idle/step_cost.h"
#include "platform/probe/interpose.h"
#include "platform/probe/link.h"
#include "platform/probe/process.h"
#include "platform/probe/session/adapter_loader.h"
#include "platform/probe/session/crash_signals.h"
#include "platform/probe/session/faults.h"
#include "platform/probe/session/session.h"
#include "platform/probe/time/shared_clock.h"
#include "platform/probe/time/sleepers.h"

namespace dart::probe {
namespace {

using namespace std::chrono_literals;

// An animation gets this many frames in a step, and then the rest of the step's time in one leap.
constexpr int most_timers = 24;
// A loop that turns this often without blocking has an idle handler which never ends. Once one has been seen,
// far fewer turns are enough.
constexpr int turns_to_call_endless = 20'000;
constexpr int turns_when_endless = 200;

// A loop that rounds its timeout down spins through the last millisecond, so the clock has to move for it.
constexpr int turns_to_detect_spin = 256;
constexpr int turns_that_await_workers = 32;

struct Step {
  Nanoseconds end = 0s;
  int timers = 0;
  int wakeups = 0;  // of other threads
  int turns = 0;
  bool has_long_worker = false;
  int calls = 0;  // on the event thread
};
constinit Step step;
constinit bool has_endless_handler = false;
constinit int idle_turns = 0;
constinit int wakeup_descriptor = -1;

int poll_for_real(std::span<pollfd> descriptors, Nanoseconds limit) {
  const timespec timeout = to_timespec(limit);
  return std::max(REAL(ppoll)(descriptors.data(), descriptors.size(), &timeout, nullptr), 0);
}

// A JVM that is exiting lets no thread in, and waits for its clock to move.
void call_event_thread() {
  const OutOfProbe out_of_probe;
  adapter()->call_event_thread();
}

// A handler that takes long is no endless work: it ends, or it has hung.
void stay_patient_with_event_thread() {
  static constinit Nanoseconds next_look = 0s;
  if (!has_event_thread() || !is_application() || time_at_work() < 50ms || real_now() < next_look) return;
  next_look = real_now() + 20ms;
  // Chromium's pages have their handlers in its helpers.
  const bool is_in_page = board().signs.chromium && is_any_child_running();
  is_in_page || adapter()->is_event_thread_behind() ? renew_patience() : call_event_thread();
}

// Events are held back for a moment, so that the loop gets all of a burst at once, on every run. Not for
// long: a worker thread may be waiting for the loop to take them.
int wait_for_quiet(std::span<pollfd> descriptors) {
  constexpr int yields = 20;
  for (int tries = 0; !is_quiet(); ++tries) {
    stay_patient_with_event_thread();
    // Looking takes the core from those who work, so a long wait looks less often.
    const Nanoseconds pause = std::clamp<Nanoseconds>(time_at_work() / 16, 200us, 4ms);
    if (tries < yields && !has_event_thread()) {
      sched_yield();
    } else if (const int ready = poll_for_real(descriptors, pause)) {
      return ready;
    }
  }
  return poll_for_real(descriptors, 0s);
}

// Swing's event thread uses the loop's connection too. It may have left requests unsent, or read events for
// the loop.
bool may_have_used_display() {
  static constinit long slept = 0;
  return has_event_thread() && !board().through_at_spi && std::exchange(slept, times_others_slept()) != slept;
}

// The main loop is the one that the toolkit's own wake-up call makes ready.
int find_wakeup_descriptor(std::span<pollfd> descriptors) {
  if (poll_for_real(descriptors, 0s) > 0) return -1;
  adapter()->wake_main_loop();
  if (poll_for_real(descriptors, 0s) != 1) return -1;
  const int descriptor = std::ranges::find_if(descriptors, &pollfd::revents)->fd;
  // Anything but an eventfd became ready by coincidence.
  struct stat status{};
  return fstat(descriptor, &status) != 0 || S_ISSOCK(status.st_mode) || S_ISFIFO(status.st_mode) ? -1
                                                                                                 : descriptor;
}

Nanoseconds next_deadline(Nanoseconds timer) {
  return std::min({timer, next_sleeper_deadline(), next_shared_tick()});
}

void pass_time_everywhere(Nanoseconds time) {
  pass_time_until(time);
  share_time();
}

// Other threads have a budget of their own. How many idle workers a thread pool has depends on the scheduler,
// and must not decide how many frames the main loop gets.
Nanoseconds take_next_time(Nanoseconds timer) {
  if (const Nanoseconds wakeup = next_deadline(timer); wakeup < timer && ++step.wakeups <= most_timers)
    return wakeup;
  return ++step.timers > most_timers ? step.end : timer;
}

// A turn with a zero timeout. Only turns that find nothing ready count, since other threads decide the rest.
int poll_without_blocking(std::span<pollfd> descriptors) {
  if (idle_turns < turns_that_await_workers && !has_event_thread() && !step.has_long_worker)
    step.has_long_worker = !wait_for_short_workers();
  const int ready = poll_for_real(descriptors, 0s);
  idle_turns = ready > 0 ? 0 : idle_turns + 1;
  if (idle_turns != turns_to_detect_spin) return ready;
  if (const int late = wait_for_quiet(descriptors)) {
    idle_turns = 0;
    return late;
  }
  pass_time_everywhere(now() + 1ms);
  return 0;
}

int skip_to_next_timer(std::span<pollfd> descriptors, Nanoseconds timer) {
  step.turns = 0;
  const Nanoseconds next = next_deadline(timer);
  if (next == never) return poll_for_real(descriptors, 100ms);
  pass_time_everywhere(next);
  return 0;
}

// Until there is a window, as behind a splash screen, every timer is skipped.
int wait_for_first_window(std::span<pollfd> descriptors, Nanoseconds timer) {
  static Nanoseconds since = now();
  if (board().through_at_spi && now() - since > 30s) {
    since = now();
    ++board().signs.silences;
  }
  return skip_to_next_timer(descriptors, timer);
}

void begin_next_step() {
  // The crash of a page is the application's.
  if (board().signs.helper_signal != 0) end_as_crashed(board().signs.helper_signal);
  end_if_in_crash_handler();
  finish_cpu_measurement();
  const Nanoseconds duration = serve_requests();
  step = {.end = now() + duration};
  board().clock_at_last_step = step.end.count();
  reset_handler_sleep();
  start_cpu_measurement();
  wait_for_quiet({});
}

}  // namespace

bool is_main_loop(std::span<pollfd> descriptors, const void* caller) {
  if (polls_for_event_thread(caller)) {
    if (!has_event_thread()) become_gui_thread();
    return is_gui_thread() && !InProbe::is_active() && load_adapter();
  }
  if (!is_gui_thread() || has_event_thread() || InProbe::is_active()) return false;
  if (wakeup_descriptor < 0) {
    const InProbe in_probe;
    if (is_display_connected() && load_adapter()) wakeup_descriptor = find_wakeup_descriptor(descriptors);
  }
  return wakeup_descriptor >= 0 &&
         std::ranges::find(descriptors, wakeup_descriptor, &pollfd::fd) != descriptors.end();
}

int poll_main_loop(std::span<pollfd> descriptors, Nanoseconds timeout) {
  const InProbe in_probe;
  if (!has_event_thread()) reset_handler_sleep();
  if (++step.turns > (has_endless_handler ? turns_when_endless : turns_to_call_endless)) {
    has_endless_handler = true;
    timeout = never;
    wait_for_quiet({});
    descriptors = {};
  }
  if (timeout == 0s) return poll_without_blocking(descriptors);
  idle_turns = 0;
  const Nanoseconds timer = deadline_in(timeout);
  if (const int ready = wait_for_quiet(descriptors)) return ready;
  if (may_have_used_display()) return 0;

  if (!is_application() && !adapter()->has_window()) return wait_for_first_window(descriptors, timer);
  if (now() < step.end) {
    pass_time_everywhere(take_next_time(std::min(timer, step.end)));
  } else if (has_event_thread() && step.calls++ == 0) {
    call_event_thread();
  } else if (adapter()->is_event_thread_behind()) {
    // A handler is asleep, or still at work.
    poll_for_real({}, 200us);
    const Nanoseconds before = now();
    const int ready = skip_to_next_timer(descriptors, timer);
    add_handler_sleep(now() - before, false);
    return ready;
  } else if (is_application() || open_session()) {
    begin_next_step();
  }
  return 0;
}

}  // namespace dart::probe

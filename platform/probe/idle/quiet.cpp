#include "platform/probe/idle/quiet.h"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "platform/probe/idle/children.h"
#include "platform/probe/idle/connections.h"
#include "platform/probe/idle/threads.h"
#include "platform/probe/link.h"
#include "platform/probe/proc_files.h"
#include "platform/probe/process.h"
#include "platform/probe/time/clock.h"

namespace dart::probe {
namespace {

using namespace std::chrono_literals;

// `reply`, `child` and `thread` index `Board::idle_timeouts`.
enum class Work { reply, child, thread, passing, none };

constexpr Nanoseconds min_idle_timeout = 100ms;
// What is at work may have nothing to do with the GUI thread's wait, and may never end.
constexpr Nanoseconds patience_while_blocked = 1s;
// Where the GUI thread only polls, all of the application's start is the work of other threads.
constexpr int starting_factor = 6;
// And so is a JVM's compiling, which must not be taken for endless.
constexpr int slower_factor = 5;

constinit std::atomic<int> probe_depth = 0;
constinit Nanoseconds busy_since = never;
constinit std::array<pid_t, 16> endless_threads{};
constinit bool has_silent_service = false;
constinit bool endless_children = false;

pid_t working_thread() {
  const auto running = running_threads();
  const auto found = std::ranges::find_if(
      running, [](pid_t thread) { return !std::ranges::contains(endless_threads, thread); });
  return found == running.end() ? 0 : *found;
}

Nanoseconds get_other_threads_cpu_time() {
  timespec process{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &process);
  return to_duration(process) - time_worked_by(gettid());
}

Work work_left() {
  // A thread could wake one that was already looked at, and fall asleep before its own turn.
  const long slept = times_others_slept();
  if (is_display_working()) return Work::passing;
  if (is_reply_awaited()) return Work::reply;
  endless_children = endless_children && has_living_children();
  if (!endless_children && is_any_child_working()) return Work::child;
  if (working_thread() != 0) return Work::thread;
  return times_others_slept() != slept || is_display_working() ? Work::passing : Work::none;
}

void give_up_after_a_while(Work work) {
  // What is learnt from an endless animation must not cut the next start short.
  const bool is_starting = has_event_thread() && !is_application();
  const Nanoseconds min_timeout = min_idle_timeout * (has_event_thread() ? slower_factor : 1);
  std::int64_t& timeout =
      is_starting ? board().idle_timeouts.back() : board().idle_timeouts[static_cast<std::size_t>(work)];
  const bool is_repeated = work == Work::reply && has_silent_service && !is_starting;
  if (real_now() - busy_since <
      (is_repeated ? min_timeout : Nanoseconds(timeout)) * (is_starting ? starting_factor : 1))
    return;
  if (work == Work::reply) stop_awaiting_replies();
  has_silent_service = has_silent_service || work == Work::reply;
  if (work == Work::child) endless_children = true;
  if (work == Work::thread) {
    std::shift_right(endless_threads.begin(), endless_threads.end(), 1);
    endless_threads.front() = working_thread();
  }
  // The same event will start the same work in other tests, which should not each wait as long.
  if (!is_repeated) timeout = min_timeout.count();
  busy_since = never;
}

}  // namespace

bool is_quiet() {
  const int saved_errno = errno;
  const Work work = work_left();
  busy_since = work == Work::none ? never : std::min(busy_since, real_now());
  if (work < Work::passing) give_up_after_a_while(work);
  errno = saved_errno;
  return work == Work::none;
}

bool wait_for_short_workers() {
  constexpr Nanoseconds max_cpu_time = 20ms;
  constexpr Nanoseconds max_real_time = 1s;
  if (working_thread() == 0) return true;
  const Nanoseconds cpu_deadline = get_other_threads_cpu_time() + max_cpu_time;
  const Nanoseconds real_deadline = real_now() + max_real_time;
  do {
    if (get_other_threads_cpu_time() > cpu_deadline || real_now() > real_deadline) return false;
    sched_yield();
  } while (working_thread() != 0);
  return true;
}

Nanoseconds time_at_work() { return busy_since == never ? Nanoseconds(0) : real_now() - busy_since; }

void renew_patience() { busy_since = never; }

long times_others_slept() {
  rusage all{};
  rusage own{};
  getrusage(RUSAGE_SELF, &all);
  getrusage(RUSAGE_THREAD, &own);
  return all.ru_nvcsw - own.ru_nvcsw;
}

bool has_endless_thread() {
  return endless_threads.front() != 0 && std::ranges::any_of(running_threads(), [](pid_t thread) {
           return std::ranges::contains(endless_threads, thread);
         });
}

bool is_gui_thread_blocked() {
  std::array<char, 64> buffer;
  return probe_depth == 0 &&
         state_in(read_proc_file(buffer, "/proc/self/task/%d/stat", gui_thread_id())) == 'S';
}

bool is_gui_thread_stuck() {
  static constinit thread_local Nanoseconds worked = 0s;
  static constinit thread_local Nanoseconds asleep_since = 0s;
  const long slept = times_others_slept();
  if (const Nanoseconds until_now = time_worked_by(gui_thread_id());
      std::exchange(worked, until_now) != until_now)
    asleep_since = real_now();
  if (is_display_working()) return false;
  if (real_now() - asleep_since > patience_while_blocked) return true;
  return !is_reply_awaited() && !is_any_child_working() && !is_any_other_thread_working() &&
         !is_display_working() && times_others_slept() == slept;
}

InProbe::InProbe() { ++probe_depth; }

InProbe::~InProbe() { --probe_depth; }

OutOfProbe::OutOfProbe() { --probe_depth; }

OutOfProbe::~OutOfProbe() { ++probe_depth; }

bool InProbe::is_active() { return probe_depth > 0; }

}  // namespace dart::probe

#include "platform/probe/time/clock.h"

#include <sys/time.h>

#include <atomic>

#include "platform/probe/interpose.h"
#include "platform/probe/link.h"
#include "platform/probe/modules.h"
#include "platform/probe/process.h"

namespace dart::probe {
namespace {

using namespace std::chrono_literals;

constexpr Nanoseconds boot_time = 100'000s;
constinit std::atomic<Nanoseconds> current = boot_time;

// Code that spins until the clock moves has to see it move. Ordinary code never reads it this often.
constexpr int spinning_reads = 20'000;
constexpr int reads_per_tick = 100;
constinit std::atomic<int> reads_since_move = 0;
constinit std::atomic<bool> has_jvm = false;

Nanoseconds read_for_application() {
  const int reads = reads_since_move.fetch_add(1, std::memory_order_relaxed);
  if (reads >= spinning_reads && reads % reads_per_tick == 0) current = current.load() + 1ms;
  return current;
}

// The application's own code divides by the difference between two reads, which is never zero on a real
// clock. A toolkit's reads get the exact time, since their number depends on the scheduler.
Nanoseconds add_read_tick(Nanoseconds time, const void* caller) {
  constexpr int millisecond_ticks = 100;
  static constinit thread_local Nanoseconds previous = 0s;
  static constinit thread_local int tick_count = 0;
  const bool is_jvm = caller != nullptr && library_of(caller) == "libjvm.so";
  if (!is_jvm && (caller == nullptr || board().signs.chromium || !is_application_code(caller))) return time;
  if (is_jvm) has_jvm = true;
  tick_count = time > previous ? 0 : tick_count + 1;
  const Nanoseconds tick = is_jvm ? 1ns : tick_count <= millisecond_ticks ? 1ms : 1us;
  return previous = time > previous ? time : previous + tick;
}

bool is_monotonic(clockid_t clock) {
  return clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_RAW || clock == CLOCK_MONOTONIC_COARSE ||
         clock == CLOCK_BOOTTIME;
}

bool is_fixed_date(clockid_t clock) {
  return (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE) && board().date != 0;
}

__attribute__((constructor)) void continue_clock_after_restart() {
  move_clock_to(Nanoseconds(board().clock_at_start));
}

}  // namespace

Nanoseconds now() { return current; }

void move_clock_to(Nanoseconds time) {
  reads_since_move = 0;
  for (auto seen = current.load(); seen < time && !current.compare_exchange_weak(seen, time);) {
  }
}

Nanoseconds real_now() {
  timespec time{};
  REAL(clock_gettime)(CLOCK_MONOTONIC, &time);
  return to_duration(time);
}

Nanoseconds deadline_at(clockid_t clock, const timespec& time) {
  timespec present{};
  read_clock(clock, &present, nullptr);
  return deadline_in(to_duration(time) - to_duration(present));
}

Nanoseconds deadline_in(Nanoseconds duration) {
  if (duration > never / 4) return never;
  // The clock keeps to whole microseconds: GStreamer reads it at that precision, and would spin through a
  // remainder. The ticks of a JVM's reads must not move a deadline past the end of a step.
  using std::chrono::microseconds;
  const Nanoseconds deadline = now() + duration;
  return has_jvm ? std::chrono::floor<microseconds>(deadline) : std::chrono::ceil<microseconds>(deadline);
}

int read_clock(clockid_t clock, timespec* time, const void* caller) {
  if (is_bystander() || !(is_monotonic(clock) || is_fixed_date(clock)))
    return REAL(clock_gettime)(clock, time);
  const Nanoseconds offset = is_monotonic(clock) ? 0s : std::chrono::seconds(board().date) - boot_time;
  *time = to_timespec(add_read_tick(read_for_application(), caller) + offset);
  return 0;
}

Nanoseconds to_duration(const timespec& time) {
  if (time.tv_sec >= std::chrono::duration_cast<std::chrono::seconds>(never).count()) return never;
  return std::chrono::seconds(time.tv_sec) + Nanoseconds(time.tv_nsec);
}

timespec to_timespec(Nanoseconds time) { return {.tv_sec = time / 1s, .tv_nsec = (time % 1s).count()}; }

}  // namespace dart::probe

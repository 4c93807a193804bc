#pragma once

#include <chrono>
#include <ctime>

// The application's clock stands still until the probe moves it, so a step sees the same times and fires the
// same timers however slow the machine is.
namespace dart::probe {

using Nanoseconds = std::chrono::nanoseconds;
inline constexpr Nanoseconds never = Nanoseconds::max();

// The application's monotonic time.
Nanoseconds now();
// Never moves it back.
void move_clock_to(Nanoseconds time);

// The machine's monotonic time.
Nanoseconds real_now();

// What `now` will be when `clock`, as the application sees it, reads `time`.
Nanoseconds deadline_at(clockid_t clock, const timespec& time);
Nanoseconds deadline_in(Nanoseconds duration);

// `clock_gettime` for the code at `caller`, which is null for the probe.
int read_clock(clockid_t clock, timespec* time, const void* caller);

Nanoseconds to_duration(const timespec& time);
timespec to_timespec(Nanoseconds time);

}  // namespace dart::probe

// The ways to read the clock. Those of the C++ library and the toolkits are here so that `read_clock` learns
// who called them.
#include <sys/time.h>

#include <cstdint>

#include "platform/probe/interpose.h"
#include "platform/probe/modules.h"
#include "platform/probe/time/clock.h"

#define CALLER __builtin_return_address(0)

namespace dart::probe {
namespace {

Nanoseconds read_duration(clockid_t clock, const void* caller) {
  timespec time{};
  read_clock(clock, &time, caller);
  return to_duration(time);
}

// A stopwatch that the application reads has run for at least one of its units.
std::int64_t read_qt_stopwatch(std::atomic<void*>& function, const char* symbol, void* timer,
                               const void* caller) {
  const std::int64_t elapsed = find_qt_function<std::int64_t(void*)>(function, symbol)(timer);
  return elapsed == 0 && is_application_code(caller) ? 1 : elapsed;
}

}  // namespace

INTERPOSED int clock_gettime(clockid_t clock, timespec* time) noexcept {
  return read_clock(clock, time, CALLER);
}

INTERPOSED int gettimeofday(timeval* time, void* /*zone*/) noexcept {
  const timespec precise = to_timespec(read_duration(CLOCK_REALTIME, CALLER));
  *time = {.tv_sec = precise.tv_sec, .tv_usec = precise.tv_nsec / 1000};
  return 0;
}

INTERPOSED time_t time(time_t* result) noexcept {
  const time_t seconds = to_timespec(read_duration(CLOCK_REALTIME, nullptr)).tv_sec;
  if (result != nullptr) *result = seconds;
  return seconds;
}

INTERPOSED std::int64_t g_get_monotonic_time() {
  return read_duration(CLOCK_MONOTONIC, CALLER).count() / 1000;
}
INTERPOSED std::int64_t g_get_real_time() { return read_duration(CLOCK_REALTIME, CALLER).count() / 1000; }

INTERPOSED double g_timer_elapsed(void* timer, unsigned long* microseconds) {
  static const auto real = find_library_function<decltype(g_timer_elapsed)>("libglib-2.0.so.0", __func__);
  const double elapsed = real(timer, microseconds);
  return elapsed == 0 && is_application_code(CALLER) ? 0.001 : elapsed;
}

// A time point is returned as its one number is. exports.map lists these symbols.
INTERPOSED std::int64_t read_steady_clock() __asm__("_ZNSt6chrono3_V212steady_clock3nowEv");
INTERPOSED std::int64_t read_system_clock() __asm__("_ZNSt6chrono3_V212system_clock3nowEv");
INTERPOSED std::int64_t read_qt_date() __asm__("_ZN9QDateTime22currentMSecsSinceEpochEv");
std::int64_t read_steady_clock() { return read_duration(CLOCK_MONOTONIC, CALLER).count(); }
std::int64_t read_system_clock() { return read_duration(CLOCK_REALTIME, CALLER).count(); }
std::int64_t read_qt_date() { return read_duration(CLOCK_REALTIME, CALLER).count() / 1'000'000; }

#define INTERPOSE_QT_STOPWATCH(name, symbol)                   \
  INTERPOSED std::int64_t name(void* timer) __asm__(symbol);   \
  std::int64_t name(void* timer) {                             \
    static constinit std::atomic<void*> function = nullptr;    \
    return read_qt_stopwatch(function, symbol, timer, CALLER); \
  }

INTERPOSE_QT_STOPWATCH(read_elapsed_milliseconds, "_ZNK13QElapsedTimer7elapsedEv")
INTERPOSE_QT_STOPWATCH(read_elapsed_nanoseconds, "_ZNK13QElapsedTimer12nsecsElapsedEv")
INTERPOSE_QT_STOPWATCH(restart_stopwatch, "_ZN13QElapsedTimer7restartEv")

}  // namespace dart::probe

#include "platform/probe/idle/step_cost.h"

#include <sys/resource.h>

#include <algorithm>

#include "platform/probe/link.h"
#include "platform/probe/process.h"
#include "platform/probe/session/faults.h"
#include "platform/probe/session/stack_message.h"

namespace dart::probe {
namespace {

constinit Nanoseconds cpu_time_at_start{};
constinit Nanoseconds handler_sleep{};

// The kernel's share depends on the machine's caches, and on the snapshots.
Nanoseconds get_user_time() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return to_duration({usage.ru_utime.tv_sec, usage.ru_utime.tv_usec * 1000});
}

}  // namespace

void start_cpu_measurement() { cpu_time_at_start = get_user_time(); }

void finish_cpu_measurement() { board().cpu_nanoseconds += (get_user_time() - cpu_time_at_start).count(); }

void add_handler_sleep(Nanoseconds duration, bool is_own_stack) {
  if (!is_application() || duration.count() <= 0) return;
  const Nanoseconds timeout(board().step_timeout);
  const bool was_within_timeout = handler_sleep < timeout;
  handler_sleep += duration;
  board().longest_sleep = std::max(board().longest_sleep.load(), handler_sleep.count());
  if (!was_within_timeout || handler_sleep < timeout) return;
  StackMessage message;
  message.put(protocol::Reply::long_sleep);
  if (is_own_stack) message.put_stack(nullptr);
  write_fault_file(message.get_bytes());
}

void reset_handler_sleep() { handler_sleep = {}; }

}  // namespace dart::probe

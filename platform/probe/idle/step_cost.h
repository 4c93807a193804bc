#pragma once

#include "platform/probe/time/clock.h"

namespace dart::probe {

// The CPU time between these two calls is added to the board.
void start_cpu_measurement();
void finish_cpu_measurement();

// The clock has skipped `duration` while a handler slept. A total above the step timeout is reported as a
// hang, with the calling thread's stack if `is_own_stack`.
void add_handler_sleep(Nanoseconds duration, bool is_own_stack);
// The application handles events again.
void reset_handler_sleep();

}  // namespace dart::probe

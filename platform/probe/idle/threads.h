#pragma once

#include <sys/types.h>

#include <span>

#include "platform/probe/time/clock.h"

// The application's threads, as the GUI thread sees them.
namespace dart::probe {

// Their ids, the caller's left out. Valid until the next call of a function here.
std::span<const pid_t> other_threads();

// The ids of those that are not asleep.
std::span<const pid_t> running_threads();

// Closes the files that these functions keep open, which describe this process and no copy of it.
void forget_threads();

// Any thread may ask these two.
bool is_any_other_thread_working();
Nanoseconds time_worked_by(pid_t thread);

}  // namespace dart::probe

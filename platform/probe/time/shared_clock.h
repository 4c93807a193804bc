#pragma once

#include "platform/probe/time/clock.h"

// The helper processes of an application keep to the clock of the one that has its windows.
namespace dart::probe {

// In a helper: starts the thread that moves its clock.
void follow_shared_clock();

// In the application: gives the helpers its time. Their timers are not known here, so time passes in ticks.
void share_time();
// Never, if there are no helpers.
Nanoseconds next_shared_tick();

}  // namespace dart::probe

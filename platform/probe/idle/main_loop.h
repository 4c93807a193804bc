#pragma once

#include <poll.h>

#include <span>

#include "platform/probe/time/clock.h"

// The application is idle when its main loop is about to block, everything else is quiet, and no timer is due
// in the time that the step was given. There the probe serves dart-ci.
namespace dart::probe {

// Whether this poll of these descriptors, by the code at `caller`, is the toolkit's main loop, and not a wait
// inside a handler.
bool is_main_loop(std::span<pollfd> descriptors, const void* caller);

// Takes the place of that poll, and returns what it would.
int poll_main_loop(std::span<pollfd> descriptors, Nanoseconds timeout);

}  // namespace dart::probe

#pragma once

#include "platform/probe/time/clock.h"

namespace dart::probe {

// Claims to be the application, and greets dart-ci. False if another process is the application.
bool open_session();

// Answers dart-ci until it lets the application run, and returns how much of its time is to pass.
Nanoseconds serve_requests();

}  // namespace dart::probe

#pragma once

#include "platform/probe/wire.h"

namespace dart::probe {

// Writes what the application's --coverage code has executed since the last call, and zeroes its counters, so
// that a forked copy never reports what ran before the fork. `CounterMap::read` is the other end.
void take_coverage(wire::Writer& message);

}  // namespace dart::probe

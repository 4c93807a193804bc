#pragma once

#include "reporters/report.h"

namespace dart {

// Writes events.xml: the three matrices, how often each event was performed, and the events never tested.
void write_events(const Report& report);

}  // namespace dart

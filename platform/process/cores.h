#pragma once

namespace dart {

// The cores that this process may run on, or fewer if its control group has a quota.
int available_cores();

// Keeps the calling thread, and the processes that it starts, on one core. A worker's application, X server
// and thread take turns, and waking one on another core costs more than running it. The application also
// counts the same number of cores on every machine.
void pin_to_core(int worker);

}  // namespace dart

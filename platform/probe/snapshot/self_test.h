#pragma once

#include "platform/probe/snapshot/snapshot.h"

namespace dart::probe {

// Snapshots depend on internals of the C library and the kernel. This exercises them in a temporary copy: it
// saves and restores the memory, and joins a restored thread. If that fails, the process exits.
void run_self_test(Snapshot& snapshot);

}  // namespace dart::probe

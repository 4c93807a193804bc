#pragma once

#include <sys/types.h>

#include <set>

namespace dart {

// Removes the System V shared memory that these processes made. It outlives one that is killed, and the next
// start of a single-instance application would take it for a running copy.
void remove_segments_of(const std::set<pid_t>& makers);

}  // namespace dart

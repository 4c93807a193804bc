#pragma once

#include <sys/types.h>

#include <vector>

namespace dart {

// This process's children, theirs, and so on. Zombies are included.
std::vector<pid_t> descendants();

// Whether a process or thread is one of them.
bool is_descendant(pid_t task);

// For a subreaper: kills them all, and returns when they are gone.
void end_descendants();

}  // namespace dart

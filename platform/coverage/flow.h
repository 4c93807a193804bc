#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "platform/coverage/notes.h"

namespace dart {

// How often each of a function's arcs was taken.
using ArcCounts = std::vector<std::int64_t>;

// Derives every arc's count from the function's counters, as gcov does: what enters a block leaves it.
//
// A call that is entered once and returns in many forked copies keeps that rule, if its open-call arc may be
// negative, and every other arc is then exact. Threads that race on a counter, or code stopped between two
// calls, do break it. An arc that they make negative is raised to zero, with a path through it that avoids
// unexecuted code where it can.
ArcCounts solve_flow(const FunctionNotes& function, std::span<const std::uint64_t> counters);

std::vector<bool> executed_blocks(const FunctionNotes& function, const ArcCounts& counts);

}  // namespace dart

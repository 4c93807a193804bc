#pragma once

#include <cstdint>
#include <vector>

#include "engine/subject/code_hits.h"

namespace dart {

// Hashes that tell which ways a step's branches went, and roughly how often. GCC counts only some arcs, so
// the way of a branch may show only in a counter that is missing between two others.
std::vector<std::uint64_t> branches_in(const CodeHits& hits);

}  // namespace dart

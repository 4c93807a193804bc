#include "engine/subject/branches.h"

#include <algorithm>

#include "engine/support/hash.h"

namespace dart {

std::vector<std::uint64_t> branches_in(const CodeHits& hits) {
  // Counters are numbered along the code. Those further apart are mostly in different functions.
  constexpr std::uint32_t widest_gap = 8;
  constexpr std::uint64_t many_times = 3;
  std::vector<std::uint64_t> branches;
  const CodeHit* previous = nullptr;
  for (const CodeHit& hit : hits) {
    if (hit.kind != CodeHit::Kind::arc) continue;
    branches.push_back(combine(hit.counter, std::min(hit.count, many_times)));
    const std::uint32_t gap =
        previous == nullptr ? widest_gap : std::min(hit.counter - previous->counter, widest_gap);
    branches.push_back(combine(hit.counter, many_times + gap));
    previous = &hit;
  }
  return branches;
}

}  // namespace dart

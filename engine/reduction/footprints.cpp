#include "engine/reduction/footprints.h"

#include <algorithm>
#include <utility>

#include "engine/support/hash.h"

namespace dart {

void Footprints::add(StepId step, const CodeHits& hits) {
  CodeHits sorted;
  bool has_handler = false;
  for (const CodeHit& hit : hits) {
    if (hit.kind != CodeHit::Kind::function || !std::exchange(has_handler, true)) sorted.push_back(hit);
  }
  const auto key = [](const CodeHit& hit) { return std::pair(hit.kind, hit.counter); };
  std::ranges::sort(sorted, {}, key);
  // A step's counters may have been read more than once.
  CodeHits summed;
  for (const CodeHit& hit : sorted) {
    if (!summed.empty() && key(summed.back()) == key(hit)) {
      summed.back().count += hit.count;
    } else {
      summed.push_back(hit);
    }
  }
  summed.shrink_to_fit();
  by_step_[step] = &*distinct_.insert(std::move(summed)).first;
}

const CodeHits* Footprints::of(StepId step) const {
  const auto found = by_step_.find(step);
  return found == by_step_.end() ? nullptr : found->second;
}

bool Footprints::has_any(CodeHit::Kind kind) const {
  return std::ranges::any_of(
      distinct_, [&](const CodeHits& hits) { return std::ranges::count(hits, kind, &CodeHit::kind) > 0; });
}

std::size_t Footprints::Digest::operator()(const CodeHits& hits) const {
  std::uint64_t digest = 0;
  for (const CodeHit& hit : hits) digest = combine(digest, hit.count << 32 ^ hit.counter);
  return digest;
}

}  // namespace dart

#include <optional>
#include <span>

#include "engine/reduction/strategies.h"

namespace dart {
namespace {

// The step that the events of `tail` lead to from `step`, if each of them runs there as it does in `tail`.
std::optional<StepIndex> follow_alike(const Suite& suite, const StepFootprints& footprints, StepIndex step,
                                      std::span<const StepIndex> tail) {
  for (const StepIndex original : tail) {
    const auto twin = suite.find(step, suite[original].event);
    if (!twin || footprints[*twin] != footprints[original]) return std::nullopt;
    step = *twin;
  }
  return step;
}

}  // namespace

Redundancy by_containment(const Suite& suite, const StepFootprints& footprints) {
  Redundancy redundancy(suite.size(), Suite::root);
  for (StepIndex longer = 1; longer < suite.size(); ++longer) {
    if (!suite[longer].is_test() || footprints[longer] == nullptr) continue;
    const std::vector<StepIndex> path = suite.path_to(longer);
    // The steps before the block are the very same steps in both tests.
    for (std::size_t block = 1; block < path.size(); ++block) {
      for (std::size_t end = block + 1; end <= path.size(); ++end) {
        const auto shorter = follow_alike(suite, footprints, path[block - 1], std::span(path).subspan(end));
        if (shorter && redundancy[*shorter] == Suite::root) redundancy[*shorter] = longer;
      }
    }
  }
  return redundancy;
}

}  // namespace dart

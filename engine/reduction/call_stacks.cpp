#include <algorithm>
#include <unordered_set>

#include "engine/reduction/strategies.h"
#include "engine/support/hash.h"

namespace dart {
namespace {

class StackSets {
 public:
  StackSets(const Suite& suite, const StepFootprints& footprints) : suite_(suite), footprints_(footprints) {
    visit_children(Suite::root, 0, 0);
  }

  // The tests that have each set of stacks, by its digest, with how many steps they take.
  std::unordered_map<std::uint64_t, std::vector<std::pair<int, StepIndex>>> tests;

 private:
  void visit_children(StepIndex parent, std::uint64_t digest_so_far, int depth) {
    for (const StepIndex step : suite_[parent].children) {
      if (footprints_[step] == nullptr) continue;
      std::uint64_t digest = digest_so_far;
      std::vector<std::uint32_t> added;
      for (const CodeHit& hit : *footprints_[step]) {
        if (hit.kind != CodeHit::Kind::stack || !on_the_way_.insert(hit.counter).second) continue;
        added.push_back(hit.counter);
        // A sum does not depend on the order.
        digest += combine(1, hit.counter);
      }
      if (suite_[step].is_test()) tests[digest].emplace_back(depth, step);
      visit_children(step, digest, depth + 1);
      for (const std::uint32_t stack : added) on_the_way_.erase(stack);
    }
  }

  const Suite& suite_;
  const StepFootprints& footprints_;
  std::unordered_set<std::uint32_t> on_the_way_;
};

}  // namespace

Redundancy by_call_stacks(const Suite& suite, const StepFootprints& footprints) {
  Redundancy redundancy(suite.size(), Suite::root);
  const StackSets sets(suite, footprints);
  for (const auto& [digest, tests] : sets.tests) {
    const StepIndex shortest = std::ranges::min(tests).second;
    for (const auto& [depth, test] : tests) {
      if (test != shortest) redundancy[test] = shortest;
    }
  }
  return redundancy;
}

}  // namespace dart

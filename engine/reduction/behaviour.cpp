#include <algorithm>
#include <queue>
#include <tuple>
#include <utility>

#include "engine/reduction/strategies.h"
#include "engine/reduction/traits.h"

namespace dart {
namespace {

// Tests that show only more members of a family are kept while the suite stays within this share.
constexpr double most_of_suite = 0.375;
constexpr int most_of_family = 8;

// Greedy set cover, in which a test costs the steps that no kept test takes already.
class Cover {
 public:
  Cover(const Suite& suite, Traits traits)
      : suite_(suite),
        traits_(std::move(traits)),
        kept_(suite.size()),
        shown_by_(traits_.count(), Suite::root),
        shown_of_family_(traits_.families),
        counted_in_(traits_.count()) {
    kept_[Suite::root] = true;
  }

  void keep(StepIndex test) {
    for (StepIndex step = test; !kept_[step]; step = suite_[step].parent) {
      kept_[step] = true;
      kept_tests_ += suite_[step].is_test() ? 1 : 0;
      for (const std::uint32_t trait : traits_.of_step[step]) {
        if (shown_by_[trait] != Suite::root) continue;
        shown_by_[trait] = test;
        if (const auto family = traits_.family_of[trait]) ++shown_of_family_[*family];
      }
    }
  }

  // Keeps tests until they show every trait, and that many of each family, or until `most_tests` are kept. A
  // test's worth mostly falls as others are kept, so only the best one's is worked out again.
  void complete(const std::vector<StepIndex>& tests, int of_each_family, std::size_t most_tests) {
    if (kept_tests_ >= most_tests) return;
    of_each_family_ = of_each_family;
    std::priority_queue<std::tuple<double, StepId, StepIndex>> queue;
    for (const StepIndex test : tests) queue.emplace(worth_of(test), suite_[test].id, test);
    while (!queue.empty() && kept_tests_ < most_tests) {
      const auto [former_worth, id, test] = queue.top();
      queue.pop();
      const double worth = worth_of(test);
      if (worth == 0) continue;
      worth >= former_worth ? keep(test) : static_cast<void>(queue.emplace(worth, id, test));
    }
  }

  // The stand-in of a test is the kept one that shows the rarest trait of its last step.
  [[nodiscard]] Redundancy redundancy(const std::vector<StepIndex>& tests) const {
    std::vector<std::uint32_t> steps_with(traits_.count());
    for (const auto& own : traits_.of_step) {
      for (const std::uint32_t trait : own) ++steps_with[trait];
    }
    Redundancy redundancy(suite_.size(), Suite::root);
    for (const StepIndex test : tests) {
      if (kept_[test]) continue;
      redundancy[test] = shown_by_[std::ranges::min(traits_.of_step[test], {}, [&](std::uint32_t trait) {
        return std::pair(shown_by_[trait] == Suite::root, steps_with[trait]);
      })];
    }
    return redundancy;
  }

 private:
  [[nodiscard]] bool is_wanted(std::uint32_t trait) const {
    const auto family = traits_.family_of[trait];
    return shown_by_[trait] == Suite::root && (!family || shown_of_family_[*family] < of_each_family_);
  }

  double worth_of(StepIndex test) {
    ++counting_;
    int new_traits = 0;
    int new_steps = 0;
    for (StepIndex step = test; !kept_[step]; step = suite_[step].parent, ++new_steps) {
      for (const std::uint32_t trait : traits_.of_step[step]) {
        if (is_wanted(trait) && std::exchange(counted_in_[trait], counting_) != counting_) ++new_traits;
      }
    }
    return new_traits == 0 ? 0 : static_cast<double>(new_traits) / new_steps;
  }

  const Suite& suite_;
  Traits traits_;
  Selection kept_;
  std::size_t kept_tests_ = 0;
  std::vector<StepIndex> shown_by_;  // by trait
  std::vector<int> shown_of_family_;
  int of_each_family_ = 0;
  std::vector<std::uint32_t> counted_in_;
  std::uint32_t counting_ = 0;
};

}  // namespace

Redundancy by_behaviour(const Baseline& baseline, const StepFootprints& footprints) {
  const Suite& suite = baseline.suite;
  std::vector<StepIndex> tests;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (suite[step].is_test() && footprints[step] != nullptr) tests.push_back(step);
  }
  Cover cover(suite, traits_of(suite, footprints));
  // Each event's own test is where a new widget behind it is found.
  for (const StepIndex test : tests) {
    if (suite[test].purpose == Purpose::matrix && suite[test].length <= 1) cover.keep(test);
  }
  cover.complete(tests, 0, SIZE_MAX);
  const auto most_tests = static_cast<std::size_t>(most_of_suite * static_cast<double>(tests.size()));
  for (int members = 1; members <= most_of_family; ++members) cover.complete(tests, members, most_tests);
  return cover.redundancy(tests);
}

}  // namespace dart

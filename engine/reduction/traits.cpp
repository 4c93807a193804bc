#include "engine/reduction/traits.h"

#include <algorithm>

#include "engine/gui/focus.h"
#include "engine/subject/branches.h"
#include "engine/support/hash.h"

namespace dart {
namespace {

constexpr int most_steps_for_rare_branch = 64;
// For how many steps that run code a branch is taken to have a hand in what happens.
constexpr int reach_of_branch = 2;

// Each property that the step changed, whatever its new value.
std::vector<std::uint64_t> places_changed_by(const Change& change) {
  std::vector<std::uint64_t> places;
  for (const auto& widget : change.shown) places.push_back(hash_of(widget->path));
  for (const Effect& effect : change.effects) places.push_back(hash_of(effect.subject()));
  for (const auto& update : change.updated) {
    for (const auto& [property, value] : update.properties) {
      if (!is_of_focus(property))
        places.push_back(hash_of(update.path, static_cast<std::uint64_t>(property)));
    }
  }
  return places;
}

// Each step's branches, but for those that many steps take.
std::vector<std::vector<std::uint64_t>> rare_ones(std::vector<std::vector<std::uint64_t>> branches) {
  std::unordered_map<std::uint64_t, int> steps_with;
  for (const auto& own : branches) {
    for (const std::uint64_t branch : own) ++steps_with[branch];
  }
  for (auto& own : branches)
    std::erase_if(own, [&](std::uint64_t branch) { return steps_with[branch] > most_steps_for_rare_branch; });
  return branches;
}

class Numbering {
 public:
  explicit Numbering(StepIndex steps) { traits_.of_step.resize(steps); }

  void add(StepIndex step, std::uint64_t trait, std::optional<std::uint32_t> family = std::nullopt) {
    const auto [known, is_new] = numbers_.try_emplace(trait, numbers_.size());
    if (is_new) traits_.family_of.push_back(family);
    traits_.of_step[step].push_back(known->second);
  }

  void add_to_family(StepIndex step, std::uint64_t family, std::uint64_t member) {
    add(step, combine(family, member), families_.try_emplace(family, families_.size()).first->second);
  }

  Traits finish() && {
    for (std::vector<std::uint32_t>& own : traits_.of_step) {
      std::ranges::sort(own);
      own.erase(std::ranges::unique(own).begin(), own.end());
    }
    traits_.families = families_.size();
    return std::move(traits_);
  }

 private:
  Traits traits_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
  std::unordered_map<std::uint64_t, std::uint32_t> families_;
};

}  // namespace

Traits traits_of(const Suite& suite, const StepFootprints& footprints) {
  std::vector<std::vector<std::uint64_t>> branches(suite.size());
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (footprints[step] != nullptr) branches[step] = branches_in(*footprints[step]);
  }
  const auto rare = rare_ones(branches);
  Numbering traits(suite.size());
  // Equal changes are one object.
  std::unordered_map<const Change*, std::uint64_t> results;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (footprints[step] == nullptr) continue;
    for (const std::uint64_t branch : branches[step]) traits.add(step, branch);
    std::uint64_t path = 0;
    for (const CodeHit& hit : *footprints[step]) path = combine(path, hit.counter);
    traits.add(step, path);

    const Change* change = suite[step].change.get();
    const auto places = change == nullptr ? std::vector<std::uint64_t>() : places_changed_by(*change);
    if (places.empty()) continue;
    for (const std::uint64_t place : places) traits.add(step, combine(path, place));
    const std::uint64_t result = results.try_emplace(change, results.size()).first->second;
    for (const std::uint64_t branch : rare[step]) traits.add_to_family(step, hash_of("of", branch), result);
    int distance = 0;
    for (StepIndex earlier = suite[step].parent; earlier != Suite::root && distance < reach_of_branch;
         earlier = suite[earlier].parent) {
      for (const std::uint64_t branch : rare[earlier])
        traits.add_to_family(step, hash_of("after", branch), result);
      distance += branches[earlier].empty() ? 0 : 1;
    }
  }
  return std::move(traits).finish();
}

}  // namespace dart

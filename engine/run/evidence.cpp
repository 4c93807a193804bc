#include "engine/run/evidence.h"

#include <algorithm>
#include "engine/oracle/masking.h"

namespace dart {
namespace {

// For each signature. They show whether the crash is intermittent.
constexpr int max_repeated_crashes = 8;

std::map<StepIndex, std::vector<Difference>> fresh_differences(const Evidence& evidence,
                                                               const Observations& seen) {
  std::map<StepIndex, std::vector<Difference>> found;
  compare_steps(evidence.suite, recorded_changes(evidence.suite), evidence.changes(seen), evidence.standard,
                [&](const StepComparison& at) {
                  if (!at.fresh.empty()) found[at.step] = at.fresh;
                });
  return found;
}

}  // namespace

Changes Evidence::changes(const Observations& seen) const {
  Changes whole(suite.size());
  for (StepIndex step = 0; step < seen.size(); ++step) whole[step] = seen[step].change;
  return project(suite, whole, recorded_level);
}

Selection Evidence::in_doubt() const {
  Selection doubted(suite.size());
  const Changes actual = changes(first);
  compare_steps(suite, recorded_changes(suite), actual, standard, [&](const StepComparison& at) {
    doubted[at.step] = !at.fresh.empty() || actual[at.step] != suite[at.step].change;
  });
  std::map<std::string, int> crash_counts;
  for (StepIndex step = 1; step < first.size(); ++step) {
    if (first[step].obstacle || (first[step].change && !suite[step].change)) doubted[step] = true;
    if (const auto& fault = first[step].fault;
        fault && fault->kind != Fault::Kind::hang &&
        ++crash_counts[signature_of(*fault, suite[step].event)] <= max_repeated_crashes)
      doubted[step] = true;
  }
  return doubted;
}

std::vector<Mask> Evidence::variation() const {
  Standard strictest = standard;
  strictest.level = recorded_level;
  return masks_between(suite, changes(first), changes(second), std::move(strictest));
}

std::map<StepIndex, Symptom> Evidence::symptoms() const {
  std::map<StepIndex, Symptom> symptoms;
  auto again = fresh_differences(*this, second);
  for (auto& [step, differences] : fresh_differences(*this, first)) {
    std::vector<Difference> repeated = differences;
    std::erase_if(repeated, [&, &others = again[step]](const Difference& difference) {
      return std::ranges::none_of(others,
                                  [&](const Difference& other) { return is_same_matter(difference, other); });
    });
    // If the second observation never got here, nothing speaks against the first.
    const bool repeats = !repeated.empty() || !second[step].change;
    symptoms[step] = {.differences = repeated.empty() ? std::move(differences) : std::move(repeated),
                      .repeats = repeats};
  }
  for (auto& [step, differences] : again) {
    if (!differences.empty())
      symptoms.try_emplace(step, Symptom{.differences = std::move(differences), .repeats = false});
  }
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const Observation& one = first[step];
    const Observation& other = second[step];
    if (one.has_fatal_fault() || other.has_fatal_fault()) {
      symptoms[step] = {.fault = one.has_fatal_fault() ? one.fault : other.fault};
      continue;
    }
    if (one.obstacle || other.obstacle) {
      symptoms.try_emplace(step, Symptom{.obstacle = *(one.obstacle ? one : other).obstacle,
                                         .repeats = !one.change && !other.change});
    }
    if (one.fault || other.fault) symptoms[step].fault = one.fault ? one.fault : other.fault;
  }
  return symptoms;
}

void Evidence::narrow(const Selection& selection) {
  Suite kept = subset(suite, selection);
  first = carry_over(suite, first, kept);
  second = carry_over(suite, second, kept);
  suite = std::move(kept);
}

}  // namespace dart

#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <unordered_map>

#include "engine/oracle/causes.h"
#include "engine/suite/prediction.h"

namespace dart::model {

// What came of performing a step once.
struct Sighting {
  ChangePtr observed;  // shows every variable that was observed; null if the step did not get that far
  std::uint32_t outcome = 0;
  std::optional<Symptom> symptom;  // if it failed
  std::string output;
  float seconds = 0;
  bool from_snapshot = false;
};

// What came of each step, however many times it was performed. One failure outweighs any number of passes.
class Ledger {
 public:
  struct Entry {
    Sighting sighting;  // the first that failed, or else the first
    std::set<std::uint32_t> happened;
    int failures = 0;
  };

  // These two may be called from any thread.
  void note(StepIndex step, Sighting sighting) {
    const std::scoped_lock lock(mutex_);
    const auto [place, is_new] = entries_.try_emplace(step);
    Entry& entry = place->second;
    if (!sighting.symptom) entry.happened.insert(sighting.outcome);
    const bool is_first_failure = sighting.symptom && entry.failures++ == 0;
    if (is_new || is_first_failure) entry.sighting = std::move(sighting);
  }
  [[nodiscard]] bool has_happened(StepIndex step, std::uint32_t outcome) const {
    const std::scoped_lock lock(mutex_);
    const Entry* entry = find(step);
    return entry != nullptr && entry->happened.contains(outcome);
  }

  // Null if the step was never performed.
  [[nodiscard]] const Entry* find(StepIndex step) const {
    const auto found = entries_.find(step);
    return found == entries_.end() ? nullptr : &found->second;
  }
  [[nodiscard]] int failures_at(StepIndex step) const {
    const Entry* entry = find(step);
    return entry == nullptr ? 0 : entry->failures;
  }

 private:
  mutable std::mutex mutex_;
  std::unordered_map<StepIndex, Entry> entries_;
};

}  // namespace dart::model

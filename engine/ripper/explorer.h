#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "engine/ripper/ripper.h"

// Long walks, led by what is new.
//
// A step is new if it runs code that no walk has run, or changes a property in a way that its event has not,
// or gives a property one of its first few values. Walks go on from such steps, the least visited first, and
// choose the events that have been performed least. Every choice is seeded by step ids, and the walks of a
// round are taken in a fixed order, so the same build gives the same tests with any number of workers.
namespace dart {

class Explorer {
 public:
  Explorer(Executor& executor, const TestSettings& settings, Ripper& ripper, Suite& tree, Observations& seen)
      : executor_(executor), settings_(settings), ripper_(ripper), tree_(tree), seen_(seen) {}

  // Spends about that many steps, and then more for as long as `seconds` have not passed.
  // Returns the steps that found something new, faults included, and some that follow those.
  std::vector<StepIndex> explore(std::uint64_t steps, double seconds);

 private:
  // What has been seen, as hashes.
  struct Novelty {
    std::unordered_set<std::uint64_t> features;
    std::unordered_map<std::uint64_t, int> values;  // how many of them each property has had

    // Adds what neither this nor `known` has, and says whether there was any.
    bool absorb(Event event, const Change& change, const CodeHits& hits, const Novelty* known);
  };
  struct Taken {
    Sequence sequence;  // from the walk's origin
    Observation observation;
    CodeHits hits;
  };
  struct Origin {
    StepIndex step = 0;
    int visits = 0;
  };

  std::vector<StepIndex> choose_origins();
  std::vector<Taken> walk_from(Subject& subject, StepIndex origin, std::uint64_t seed) const;
  [[nodiscard]] Event choose_event(const State& state, std::uint64_t seed) const;
  void take_in(StepIndex origin, const std::vector<Taken>& walk, std::vector<StepIndex>& taken);

  Executor& executor_;
  const TestSettings& settings_;
  Ripper& ripper_;
  Suite& tree_;
  Observations& seen_;

  Novelty novelty_;
  std::unordered_map<Event, int> performed_;
  std::unordered_map<Event, int> endings_;  // how often it ended the application
  std::vector<Origin> origins_;
  std::vector<StepIndex> kept_;
  std::vector<StepIndex> finds_of_code_;
  std::vector<StepIndex> other_finds_;
};

}  // namespace dart

#pragma once

#include <random>

#include "engine/suite/suite.h"

namespace dart {

// Seeded data for property tests. Its text is awkward for XML, for paths and for quoting.
class Dice {
 public:
  explicit Dice(int seed) : engine_(seed) {}

  int below(std::size_t limit) { return static_cast<int>(engine_() % limit); }
  bool one_in(int cases) { return below(cases) == 0; }
  template <typename Items>
  auto pick(const Items& items) {
    return items[below(std::size(items))];
  }

  // Printable, and perhaps empty.
  std::string text();
  // From few enough that states share them, and some sort between a parent and its children.
  std::string path();
  Event event();
  // The state with a few widgets added, removed or changed.
  State changed(const State& state);
  std::vector<Effect> effects();
  Suite suite(int steps);

 private:
  std::mt19937 engine_;
};

}  // namespace dart

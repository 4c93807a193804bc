#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <set>
#include "engine/gui/event.h"
#include "engine/oracle/difference.h"

namespace dart {

// Something that was seen to vary between two runs of one test.
struct Mask {
  Event after;           // it holds from this event on, in the tests that have it
  std::string widget;    // for presence, its parent; empty for an effect
  std::string property;  // or "presence", or the kind of effect
  std::string value;     // what did not vary, with `#` for a number, `?` for a word and `*` for any text

  // It holds only while the value is one that these events wrote. Empty for any event, as in dart-ci 0.1.
  std::set<Event> writers;
  // The first values that were observed. A choice between them may be made by any event.
  std::set<std::string> observed_values;

  [[nodiscard]] bool covers(const Difference& difference) const;
  // For a difference that it covers, whose value `writer` wrote.
  [[nodiscard]] bool holds_for_writer(const Difference& difference, Event writer) const;
  void add_observation(const Difference& difference, Event writer);

  auto operator<=>(const Mask&) const = default;
};

// The narrowest masks that cover the differences between two observations of one step.
std::vector<Mask> masks_for(std::span<const Difference> differences, Event after);

// Sorted, with the masks that differ only in their observations joined.
std::vector<Mask> merge_masks(std::vector<Mask> masks);
// The same masks, for any writer.
std::vector<Mask> widen_masks(std::vector<Mask> masks);

// One line: `Main/Clock:text "Up # ms" after click Main/Refresh`.
std::string describe(const Mask& mask);

}  // namespace dart

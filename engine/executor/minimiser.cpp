#include "engine/executor/minimiser.h"

#include <algorithm>

#include "engine/gui/path.h"

namespace dart {
namespace {

// Blocks up to this size are tried at every place. That takes out a dialog that is opened and closed again,
// or a mode that is switched there and back.
constexpr std::size_t small_block = 4;

// Each event with the opening of its menus. The first is the start.
std::vector<Sequence> units_of(const Sequence& sequence) {
  std::vector<Sequence> units;
  Event before;
  for (const Event event : sequence) {
    const bool is_in_its_menu = (before.verb() == Verb::menu || before.verb() == Verb::context) &&
                                event.verb() != Verb::key && event.widget() != before.widget() &&
                                is_within(event.widget(), before.widget());
    if (!is_in_its_menu) units.emplace_back();
    units.back().push_back(before = event);
  }
  return units;
}

// The sequences that lack `size` units in a row, but keep the first and the last.
Suite without_blocks(const std::vector<Sequence>& units, std::size_t size, std::size_t& tries_left) {
  Suite trials;
  const std::size_t stride = size <= small_block ? 1 : size / 2;
  for (std::size_t first = 1; first + size < units.size() && tries_left > 0; first += stride, --tries_left) {
    StepIndex step = Suite::root;
    for (std::size_t unit = 0; unit < units.size(); ++unit) {
      if (unit < first || unit >= first + size) step = trials.add(units[unit], step);
    }
  }
  return trials;
}

// For each number of units, the sequence with only that many of the last. One of them usually does.
Suite endings(const std::vector<Sequence>& units, std::size_t& tries_left) {
  Suite trials;
  for (std::size_t kept = 1; kept <= small_block && kept + 1 < units.size() && tries_left > 0;
       ++kept, --tries_left) {
    StepIndex step = trials.add(units.front());
    for (std::size_t unit = units.size() - kept; unit < units.size(); ++unit)
      step = trials.add(units[unit], step);
  }
  return trials;
}

}  // namespace

Sequence minimise(Executor& executor, Sequence sequence, const Shows& shows, std::size_t most_tries) {
  const auto improves = [&](const Suite& trials) {
    Observations seen;
    executor.observe_all(trials, seen);
    const std::size_t length = sequence.size();
    for (StepIndex step = 1; step < trials.size(); ++step) {
      if (trials.path_to(step).size() < sequence.size() && shows(trials, seen, step))
        sequence = trials.sequence_to(step);
    }
    return sequence.size() < length;
  };
  improves(endings(units_of(sequence), most_tries));
  for (std::size_t size = std::max(units_of(sequence).size() / 2, small_block); size > 0;) {
    if (!improves(without_blocks(units_of(sequence), size, most_tries))) {
      size = size > small_block ? std::max(size / 2, small_block) : size - 1;
    }
  }
  return sequence;
}

}  // namespace dart

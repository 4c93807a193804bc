#include "engine/generator/generator.h"

#include <algorithm>

#include "engine/generator/across.h"
#include "engine/generator/draw.h"
#include "engine/gui/path.h"
#include "engine/guidance/recordings.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart {
namespace {

struct Claim {
  std::uint64_t* share;
  std::uint64_t existing;
  std::uint64_t events;
};

// In proportion to their events. What a small component cannot use goes to the others.
void share_out(std::uint64_t count, std::vector<Claim> claims) {
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) {
    return static_cast<double>(claim.existing) / static_cast<double>(claim.events);
  });
  std::uint64_t events = 0;
  for (const Claim& claim : claims) events += claim.events;
  for (const Claim& claim : claims) {
    // In two parts, so that no count can overflow.
    const std::uint64_t fair =
        count / events * claim.events + (count % events * claim.events + events / 2) / events;
    *claim.share = count == all_sequences ? claim.existing : std::min(claim.existing, fair);
    if (count != all_sequences) count -= *claim.share;
    events -= claim.events;
  }
}

Lengths own_lengths(const TestSettings& settings, const std::string& name, const Component& component) {
  Lengths lengths;
  for (const auto& [pattern, given] : settings.components) {
    if (matches(pattern, name) || matches(pattern, component.title))
      lengths.insert(given.begin(), given.end());
  }
  return lengths;
}

Sequence with_reach(const GuiModel& gui, const Sequence& events, bool count_menus) {
  Sequence steps = gui.find(events.front())->reach;
  steps.push_back(events.front());
  for (const Event event : std::span(events).subspan(1)) {
    if (!count_menus) std::ranges::copy(gui.menus_to(event), std::back_inserter(steps));
    steps.push_back(event);
  }
  return steps;
}

void add_matrix_tests(const GuiModel& gui, const TestSettings& settings, const Infeasible& is_infeasible,
                      Suite& suite) {
  for (const auto& [component, lengths] : wanted_tests(gui, settings)) {
    const FlowGraph graph(gui, component, settings.count_menus);
    for (const auto& [length, count] : lengths) {
      std::vector<Sequence> tests;
      // Drawing more gives the same ones and others, so each round makes up for the last one's losses.
      for (std::uint64_t asked = count, drawn = count; tests.size() < count && drawn == asked;) {
        const std::vector<Sequence> sequences = draw_sequences(graph, length, asked);
        tests.clear();
        for (const Sequence& events : sequences) {
          Sequence steps = with_reach(gui, events, settings.count_menus);
          if (!is_infeasible || !is_infeasible(steps)) tests.push_back(std::move(steps));
        }
        drawn = sequences.size() + (count - tests.size());
        asked += count - tests.size();
      }
      std::ranges::sort(tests);
      for (const Sequence& steps : tests) suite.mark_test(suite.add(steps), Purpose::matrix, length);
    }
  }
}

}  // namespace

std::map<std::string, Lengths> wanted_tests(const GuiModel& gui, const TestSettings& settings) {
  std::map<std::string, Lengths> wanted;
  std::map<int, std::vector<Claim>> claims;
  for (const auto& [name, component] : gui.components) {
    const std::vector<std::uint64_t> existing =
        FlowGraph(gui, name, settings.count_menus).sequence_counts(longest_length);
    Lengths& lengths = wanted[name] = own_lengths(settings, name, component);
    for (auto& [length, count] : lengths) count = std::min(count, existing[length]);
    for (const auto& [length, count] : settings.lengths) {
      if (!lengths.contains(length) && existing[length] > 0)
        claims[length].push_back({&lengths[length], existing[length], existing[1]});
    }
  }
  for (auto& [length, claimed] : claims) share_out(settings.lengths.at(length), std::move(claimed));
  std::uint64_t total = 0;
  for (const auto& [name, lengths] : wanted) {
    for (const auto& [length, count] : lengths) {
      total += std::min(count, most_tests + 1);
      if (total > most_tests) {
        throw Error(
            "{} has {} of length {}, which takes the suite past the limit of {}: give a smaller count under "
            "tests.lengths",
            name, counted(count, "test"), length, with_commas(most_tests));
      }
    }
  }
  return wanted;
}

Suite generate(const GuiModel& gui, const TestSettings& settings, const Infeasible& is_infeasible) {
  Suite suite;
  add_starts_and_recordings(settings, gui.renames, suite);
  for (const auto& [event, known] : gui.events) suite.add(suite.add(known.reach), event);
  add_matrix_tests(gui, settings, is_infeasible, suite);
  for (const Sequence& events : sequences_across(gui, settings.across)) {
    const Sequence steps = with_reach(gui, events, false);
    if (!is_infeasible || !is_infeasible(steps))
      suite.mark_test(suite.add(steps), Purpose::across, static_cast<int>(events.size()));
  }
  return suite;
}

}  // namespace dart

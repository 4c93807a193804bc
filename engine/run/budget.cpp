#include "engine/run/budget.h"

#include <algorithm>

#include "engine/generator/generator.h"
#include "engine/support/stopwatch.h"

namespace dart {
namespace {

constexpr std::uint64_t sampled_pairs = 600;
constexpr int longest_asked = 4;
// Room for starting, checking cold, reporting, and a machine that is a little slower.
constexpr double usable_share = 0.8;
// Of the time that is left after length 1, the share for tests across components, and again for explored
// ones.
constexpr double side_share = 0.15;
// In pairs: a test across components is longer, and only some explored steps are kept.
constexpr double cost_of_across = 2;
constexpr double cost_of_explored_step = 0.25;

double time_to_run(Executor& executor, const Suite& suite) {
  Observations seen;
  const Stopwatch watch;
  executor.observe_all(suite, seen);
  return watch.seconds();
}

}  // namespace

Budget fit_to_budget(Executor& executor, const RunSettings& settings, double seconds) {
  const GuiModel gui = rip(executor, settings, {}).gui;
  executor.progress().begin("Measuring", 0);
  TestSettings tests = settings.tests;
  tests.across = 0;
  tests.lengths = {{1, all_sequences}};
  const Suite singles = generate(gui, tests);
  const double for_singles = time_to_run(executor, singles);
  tests.lengths[2] = sampled_pairs;
  const Suite sample = generate(gui, tests);
  const double for_sample = time_to_run(executor, sample);
  const double per_test =
      std::max((for_sample - for_singles) /
                   static_cast<double>(std::max<std::size_t>(sample.test_count() - singles.test_count(), 1)),
               for_sample / static_cast<double>(2 * sample.test_count()));

  const double affordable = std::max(seconds * usable_share - for_singles, 0.0) / per_test;
  tests.across =
      std::min(settings.tests.across, static_cast<std::uint64_t>(affordable * side_share / cost_of_across));
  tests.explore = std::min(settings.tests.explore,
                           static_cast<std::uint64_t>(affordable * side_share / cost_of_explored_step));
  const double on_the_side = static_cast<double>(tests.across) * cost_of_across +
                             static_cast<double>(tests.explore) * cost_of_explored_step;
  double left = std::min(affordable - on_the_side, static_cast<double>(most_tests) / 2);
  Budget budget{.seconds_per_test = per_test,
                .tests = singles.test_count() + tests.across,
                .seconds = for_singles + on_the_side * per_test};
  tests.lengths.erase(2);
  // A longer test shares less of its way with others.
  for (int length = 2; length <= longest_asked && left >= length; ++length) {
    const auto count = static_cast<std::uint64_t>(left / (length - 1));
    TestSettings trial{.lengths = {{length, count}}, .count_menus = tests.count_menus};
    std::uint64_t drawn = 0;
    for (const auto& [component, lengths] : wanted_tests(gui, trial))
      drawn += lengths.contains(length) ? lengths.at(length) : 0;
    tests.lengths[length] = drawn < count ? all_sequences : count;
    left -= static_cast<double>(drawn * (length - 1));
    budget.tests += drawn;
    budget.seconds += static_cast<double>(drawn * (length - 1)) * per_test;
  }
  budget.settings = std::move(tests);
  return budget;
}

}  // namespace dart

#include "engine/generator/generator.h"

#include "engine/generator/draw.h"
#include "engine/generator/flow_graph.h"
#include "engine/support/error.h"
#include "tests/engine/fake/bench.h"
#include "tests/engine/fake/dice.h"

namespace dart {
namespace {

using testing::HasSubstr;

// Any of the buttons can follow any other.
void add_keypad(GuiModel& gui, const std::string& component, int buttons) {
  gui.components[component] = {};
  std::vector<Event> events;
  while (std::ssize(events) < buttons)
    events.emplace_back(Verb::click, component + '/' + std::to_string(events.size()));
  std::ranges::sort(events);
  for (const Event event : events)
    gui.events[event] = {.component = component, .reach = sequence_of({}), .follows = events};
}

GuiModel keypad(int buttons) {
  GuiModel gui;
  add_keypad(gui, "Main", buttons);
  return gui;
}

GuiModel sparse_keypad(Dice& dice) {
  GuiModel gui = keypad(1 + dice.below(6));
  for (auto& [event, known] : gui.events) std::erase_if(known.follows, [&](Event) { return dice.one_in(2); });
  return gui;
}

std::set<Sequence> enumerate(const GuiModel& gui, int length) {
  std::set<Sequence> sequences;
  if (length == 1) {
    for (const auto& [event, known] : gui.events) sequences.insert({event});
    return sequences;
  }
  for (const Sequence& shorter : enumerate(gui, length - 1)) {
    for (const Event next : gui.find(shorter.back())->follows) {
      Sequence longer = shorter;
      longer.push_back(next);
      sequences.insert(longer);
    }
  }
  return sequences;
}

std::set<Sequence> drawn(const GuiModel& gui, int length, std::uint64_t count) {
  const std::vector<Sequence> sequences = draw_sequences(FlowGraph(gui, "Main", false), length, count);
  return {sequences.begin(), sequences.end()};
}

TEST(Counting, AgreesWithEnumeration) {
  Dice dice(4);
  for (int round = 0; round < 50; ++round) {
    const GuiModel gui = sparse_keypad(dice);
    for (int length = 1; length <= 4; ++length) {
      const std::set<Sequence> legal = enumerate(gui, length);
      ASSERT_EQ(FlowGraph(gui, "Main", false).sequence_counts(4)[length], legal.size());
      ASSERT_TRUE(drawn(gui, length, all_sequences) == legal);
      const std::set<Sequence> some = drawn(gui, length, 5);
      ASSERT_EQ(some.size(), std::min<std::size_t>(legal.size(), 5));
      ASSERT_TRUE(std::ranges::includes(legal, some));
    }
  }
}

TEST(Counting, Saturates) {
  const GuiModel gui = keypad(100);
  const auto counts = FlowGraph(gui, "Main", false).sequence_counts(longest_length);
  EXPECT_EQ(counts[9], 1'000'000'000'000'000'000U);
  EXPECT_EQ(counts[10], all_sequences);
}

TEST(Drawing, IsNotReshuffledByANewEvent) {
  // The last is too long for every sequence to be ranked.
  for (const int length : {2, 3, 6}) {
    const std::set<Sequence> before = drawn(keypad(40), length, 300);
    const std::set<Sequence> after = drawn(keypad(41), length, 300);
    ASSERT_EQ(after.size(), 300);
    EXPECT_GT(std::ranges::count_if(after, [&](const Sequence& one) { return before.contains(one); }), 240)
        << length;
  }
}

TEST(Drawing, MoreGivesTheSameAndOthers) {
  for (const int length : {2, 6}) {
    EXPECT_TRUE(std::ranges::includes(drawn(keypad(40), length, 101), drawn(keypad(40), length, 100)))
        << length;
  }
}

TEST(Drawing, PrefersEventsThatChangeSomething) {
  GuiModel gui = keypad(40);
  const Event changer(Verb::click, "Main/7");
  gui.events.at(changer).touches = ~std::uint64_t{0};
  // Its fair share would be five.
  EXPECT_GT(std::ranges::count(drawn(gui, 2, 200), changer, [](const Sequence& one) { return one.front(); }),
            20);
}

TEST(Matrix, SharesACountAndPassesOnWhatASmallComponentCannotUse) {
  GuiModel gui = keypad(30);
  add_keypad(gui, "Small", 2);
  add_keypad(gui, "Own", 10);
  const auto wanted =
      wanted_tests(gui, {.lengths = {{2, 500}}, .components = {{"O*", {{2, all_sequences}, {3, 7}}}}});
  EXPECT_EQ(wanted.at("Main"), (Lengths{{2, 496}}));
  EXPECT_EQ(wanted.at("Small"), (Lengths{{2, 4}}));
  EXPECT_EQ(wanted.at("Own"), (Lengths{{2, 100}, {3, 7}}));
}

TEST(Matrix, RefusesASuiteThatWouldNeverEnd) {
  for (const std::uint64_t count : {all_sequences, all_sequences / 2 + 1}) {
    EXPECT_THAT([&] { wanted_tests(keypad(100), {.lengths = {{10, count}}}); },
                testing::ThrowsMessage<Error>(HasSubstr("tests.lengths")));
  }
}

TEST(Generator, DrawsOthersInPlaceOfSequencesThatCannotRun) {
  const auto ends_in_three = [](const Sequence& steps) { return steps.back().widget() == "Main/3"; };
  EXPECT_EQ(generate(keypad(5), {.lengths = {{2, 15}}}, ends_in_three).test_count(), 1 + 15);
  EXPECT_EQ(generate(keypad(5), {.lengths = {{2, 24}}}, ends_in_three).test_count(), 1 + 20);
}

}  // namespace
}  // namespace dart

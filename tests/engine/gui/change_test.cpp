#include "engine/gui/change.h"

#include <gmock/gmock.h>

#include "tests/engine/fake/dice.h"

namespace dart {
namespace {

using testing::ElementsAre;

std::vector<Widget> widgets_of(const State& state) {
  std::vector<Widget> widgets;
  for (const auto& widget : state) widgets.push_back(*widget);
  return widgets;
}

State state_with(std::initializer_list<const char*> paths) {
  std::vector<WidgetPtr> widgets;
  for (const char* path : paths) widgets.push_back(std::make_shared<Widget>(Widget{path}));
  return State(std::move(widgets));
}

TEST(Change, LeadsFromOneStateToTheOther) {
  Dice dice(1);
  State before;
  for (int round = 0; round < 1000; ++round) {
    const State after = dice.changed(before);
    ASSERT_EQ(widgets_of(apply(before, change_between(before, after))), widgets_of(after)) << round;
    ASSERT_EQ(widgets_of(apply(after, change_between(after, before))), widgets_of(before)) << round;
    ASSERT_TRUE(change_between(after, after).empty());
    before = after;
  }
}

TEST(Change, NamesOnlyTheOutermostOfWhatWent) {
  const State before = state_with({"About", "About 2", "About/Close", "Main"});
  EXPECT_THAT(change_between(before, state_with({"About 2", "Main"})).hidden, ElementsAre("About"));
}

TEST(Change, ExitsWhateverElseItDid) {
  EXPECT_TRUE(change_between({}, {}, {{Effect::Kind::wrote, "a"}, {Effect::Kind::exit, "0"}}).exits());
  EXPECT_FALSE(change_between({}, {}, {{Effect::Kind::wrote, "a"}}).exits());
}

TEST(Change, IsSharedOnlyWithItsEquals) {
  const auto showing = [](const char* path) { return intern(change_between({}, state_with({path}))); };
  EXPECT_EQ(showing("Main"), showing("Main"));
  EXPECT_NE(showing("Main"), showing("About"));
  EXPECT_NE(showing("Main"), intern(change_between(state_with({"Main"}), {})));
}

}  // namespace
}  // namespace dart

#include "engine/run/slow_subjects.h"

#include <gtest/gtest.h>

namespace dart {
namespace {

TEST(SlowSubjects, OnlyDefaultsShrinkAndOnlyWithoutSnapshots) {
  TestSettings tests;
  tests.across = 700;
  EXPECT_EQ(shrink_if_slow(tests, {{"toolkit", "Qt 6.4.2"}}), "");
  EXPECT_EQ(tests.lengths, TestSettings().lengths);

  TestSettings slow;
  EXPECT_NE(shrink_if_slow(slow, {{slowness_key, slow_snapshots}}), "");
  EXPECT_EQ(slow.lengths.at(2), 200);

  EXPECT_NE(shrink_if_slow(tests, {{slowness_key, "none"}}), "");
  EXPECT_EQ(tests.lengths, (Lengths{{1, all_sequences}, {2, 50}}));
  EXPECT_EQ(tests.explore, 0);
  EXPECT_EQ(tests.across, 700);
  EXPECT_EQ(shrink_if_slow(tests, {{slowness_key, "none"}}), "");
}

}  // namespace
}  // namespace dart

#include "platform/coverage/flow.h"

#include <gmock/gmock.h>

namespace dart {
namespace {

using testing::ElementsAre;

constexpr std::uint32_t counted = 0;
constexpr std::uint32_t derived = 1;
constexpr std::uint32_t open_call = 3;

// call(); if (...) { block 4 } else { block 5 }
ArcCounts solve(std::uint64_t entered, std::uint64_t returned, std::uint64_t through_4) {
  const FunctionNotes function{.blocks = 6,
                               .arcs = {{entry_block, 2, counted},
                                        {2, 3, counted},
                                        {2, exit_block, open_call},
                                        {3, 4, counted},
                                        {3, 5, derived},
                                        {4, exit_block, derived},
                                        {5, exit_block, derived}}};
  return solve_flow(function, std::array{entered, returned, through_4});
}

TEST(Flow, DerivesTheArcsThatHaveNoCounter) { EXPECT_THAT(solve(5, 4, 1), ElementsAre(5, 4, 1, 1, 3, 1, 3)); }

TEST(Flow, ACallMayReturnMoreOftenThanItWasMade) {
  EXPECT_THAT(solve(1, 9, 9), ElementsAre(1, 9, -8, 9, 0, 9, 0));
}

TEST(Flow, MakesUpForALostCountWithoutCoveringMoreCode) {
  EXPECT_THAT(solve(7, 7, 9), ElementsAre(9, 9, 0, 9, 0, 9, 0));
}

}  // namespace
}  // namespace dart

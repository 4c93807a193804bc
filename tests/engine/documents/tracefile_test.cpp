#include "engine/documents/tracefile.h"

#include <gtest/gtest.h>

#include "engine/support/error.h"

namespace dart {
namespace {

TEST(Tracefile, RecordsOfLcov2BecomeClassic) {
  EXPECT_EQ(
      in_classic_format("SF:/a,b.cpp\nFN:3,9,main\nFNL:0,12,14\nFNA:0,2,_Z1fv\nBRDA:4,e0,1,-\nDA:4,1\n"),
      "SF:/a,b.cpp\nFN:3,main\nFN:12,_Z1fv\nFNDA:2,_Z1fv\nBRDA:4,0,1,-\nDA:4,1\n");
}

TEST(Tracefile, BranchExpressionsAreNumbered) {
  EXPECT_EQ(in_classic_format("SF:/a.c\nBRDA:7,f0,2 -> 3,-\nBRDA:7,0,2 -> 4,5\nBRDA:9,e1,f(a, b),0\n"),
            "SF:/a.c\nBRDA:7,0,0,-\nBRDA:7,0,1,5\nBRDA:9,1,0,0\n");
}

TEST(Tracefile, ADamagedLineIsAnError) {
  for (const char* line : {"FN:", "FNA:0,2", "BRDA:4"}) EXPECT_THROW(in_classic_format(line), Error) << line;
}

}  // namespace
}  // namespace dart

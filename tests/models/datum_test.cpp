#include "engine/model/machine/datum.h"

#include <gtest/gtest.h>

namespace dart::model {
namespace {

TEST(Datum, NumbersRoundTripInFixedNotation) {
  for (const char* text : {"0", "-3", "100000", "9000000000000000", "0.0001", "2.5", "1e+16", "1e-05"}) {
    const Datum datum = Datum::parse(text);
    EXPECT_EQ(datum.kind, Datum::Kind::number) << text;
    EXPECT_EQ(datum.to_text(), text);
  }
}

}  // namespace
}  // namespace dart::model

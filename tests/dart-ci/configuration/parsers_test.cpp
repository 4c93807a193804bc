#include <gtest/gtest.h>

#include "dart-ci/configuration/date.h"
#include "dart-ci/configuration/duration.h"
#include "dart-ci/configuration/shell_words.h"
#include "engine/support/error.h"

namespace dart {
namespace {

using namespace std::chrono_literals;
using Words = std::vector<std::string>;

TEST(Duration, ReadsEachUnit) {
  EXPECT_EQ(parse_duration("500ms"), 500ms);
  EXPECT_EQ(parse_duration("90 s"), 90s);
  EXPECT_EQ(parse_duration("1.5m"), 90s);
  EXPECT_EQ(parse_duration("1h30m"), 90min);
}

TEST(Duration, RefusesTheRest) {
  for (const char* text :
       {"", "10", "s", "0s", "-1s", "1d", "1m30", "nans", "1e3s", "99999999999999999999h"}) {
    EXPECT_THROW(parse_duration(text), Error) << text;
  }
}

TEST(Date, IsInUtcUnlessItHasAnOffset) {
  const std::chrono::sys_seconds noon(1717416000s);
  for (const char* text :
       {"2024-06-03T12:00:00Z", "2024-06-03 12:00", "2024-06-03T17:30:00+05:30", "2024-06-03T07:00-05"}) {
    EXPECT_EQ(parse_date(text), noon) << text;
  }
  EXPECT_EQ(parse_date("2024-06-03"), noon - 12h);
}

TEST(Date, RefusesWhatIsAmbiguousOrImpossible) {
  for (const char* text : {"", "now", "03/06/2024", "2023-02-29", "2024-06-03T24:00", "1969-12-31"}) {
    EXPECT_THROW(parse_date(text), Error) << text;
  }
}

TEST(ShellWords, FollowQuotesAndBackslashes) {
  EXPECT_EQ(split_shell_words(R"( a  'b $c\'d "e \"f\" \g" h\ i '' )"),
            (Words{"a", "b $c\\d", "e \"f\" \\g", "h i", ""}));
  EXPECT_EQ(split_shell_words("a \\\n  b\n"), (Words{"a", "b"}));
}

TEST(ShellWords, RefuseWhatNeedsAShell) {
  for (const char* line : {"a | b", "a > log", "a && b", "a $HOME", "a \"$HOME\"", "a 'b"}) {
    EXPECT_THROW(split_shell_words(line), Error) << line;
  }
}

}  // namespace
}  // namespace dart

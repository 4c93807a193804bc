#include "platform/application/output_log.h"

#include <gmock/gmock.h>

namespace dart {
namespace {

void print(OutputLog& log, std::string_view text) {
  ASSERT_EQ(write(log.writing_end(), text.data(), text.size()), std::ssize(text));
  log.absorb();
}

TEST(OutputLog, KnowsACriticalWithoutItsTimeProcessOrAddress) {
  OutputLog log;
  print(log, "(app:12): Gtk-CRITICAL **: 12:00:01.000: gtk_widget_show: no widget at 0x5");
  print(log, "5d0\n(app:99): Gtk-CRITICAL **: 12:00:07.250: gtk_widget_show: no widget at 0x7f10\n");
  print(log, "(app:12): Gtk-WARNING **: 12:00:01.000: only a warning\nQt-CRITICAL **: lost\n");
  EXPECT_THAT(log.take().criticals,
              testing::ElementsAre("Gtk-CRITICAL: gtk_widget_show: no widget at ", "Qt-CRITICAL: lost"));
  EXPECT_THAT(log.take().criticals, testing::IsEmpty());
}

TEST(OutputLog, DoesNotBlameTheApplicationForASocketThatTheSandboxRefused) {
  OutputLog log;
  print(log,
        "Qt-CRITICAL **: Could not create AF_NETLINK socket (Address family not supported by protocol)\n");
  EXPECT_THAT(log.take().criticals, testing::IsEmpty());
}

TEST(OutputLog, SaysWhatASanitizerFound) {
  OutputLog log;
  print(log, "==7==ERROR: AddressSanitizer: heap-use-after-free on address 0x60 at pc 0x55\n");
  EXPECT_EQ(log.take().sanitizer_report, "heap-use-after-free");
  print(log, "a.c:3:9: runtime error: division by zero\n");
  EXPECT_EQ(log.take().sanitizer_report, "runtime error: division by zero");
}

TEST(OutputLog, KeepsOnlyTheEndOfAFlood) {
  OutputLog log;
  for (int round = 0; round < 100; ++round) print(log, std::string(40'000, 'x'));
  print(log, "last words\n");
  const std::string end = log.take().end;
  EXPECT_THAT(end, testing::EndsWith("xlast words\n"));
  EXPECT_LT(end.size(), 20'000U);
}

}  // namespace
}  // namespace dart

#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "reporters/report.h"

namespace dart {

// A small editor's run with one of everything: a crash, a difference, a flaky one, a known hang, a blocked
// test.
Trace sample_trace();

// `tests` passing tests of length 2 or less, over `events` events of one window that can all follow each
// other.
Trace large_trace(int events, int tests);

// Fails every test of the trace by one finding.
void fail_every_test(Trace& trace);

// The sample, with `text` wherever an application can put text.
Trace trace_showing(const std::string& text);

// Runs each test in an empty folder of its own, so that the output folder is always `dart-out`.
class ReportTest : public testing::Test {
 protected:
  ReportTest();
  ~ReportTest() override;

  static Report report_of(const Trace& trace, FailOn fail_on = FailOn::difference);
  // Compares with a file in golden/. With UPDATE_GOLDEN set, rewrites that file first.
  static void expect_golden(const std::string& name, const std::string& actual);

 private:
  std::filesystem::path previous_ = std::filesystem::current_path();
  std::filesystem::path folder_;
};

std::size_t occurrences(std::string_view text, std::string_view part);
bool is_installed(const std::string& program);

}  // namespace dart

#include <gmock/gmock.h>

#include <sstream>
#include <thread>

#include "engine/support/text.h"
#include "reporters/common/wording.h"
#include "reporters/terminal/matrix.h"
#include "reporters/terminal/progress_bar.h"
#include "reporters/terminal/summary.h"
#include "tests/non_empty.h"
#include "tests/reporters/sample_run.h"

namespace dart {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

std::string summary_of(const Report& report, bool colour = false) {
  std::ostringstream stream;
  print_summary(stream, report, colour);
  return stream.str();
}

using Summary = ReportTest;

TEST_F(Summary, OfAFailedRun) { expect_golden("summary.txt", summary_of(report_of(sample_trace()))); }

TEST_F(Summary, NamesTheVerdict) {
  Trace trace = large_trace(3, 5);
  EXPECT_THAT(summary_of(report_of(trace)), HasSubstr("\nPASSED  5 tests, 10s: 5 passed\n"));
  EXPECT_THAT(summary_of(report_of(trace), true), HasSubstr("\x1b[1;32mPASSED\x1b[0m"));
  trace.recording = true;
  EXPECT_THAT(summary_of(report_of(trace)), HasSubstr("\nRECORDED  "));
  trace.cancelled = true;
  trace.results.back() = {};
  EXPECT_THAT(summary_of(report_of(trace)), HasSubstr("\nCANCELLED  5 tests, 10s: 1 unrun, 4 passed\n"));
  EXPECT_THAT(summary_of(report_of(Trace{})), HasSubstr("\nNO TESTS  0 tests"));
}

TEST_F(Summary, ShowsAToleratedDifferenceButNoVersions) {
  Trace trace = sample_trace();
  trace.findings[0].standing = Finding::Standing::known;
  const std::string summary = summary_of(report_of(trace, FailOn::crash));
  EXPECT_THAT(summary, HasSubstr("DIFFERENCE  d1ff02"));
  EXPECT_THAT(summary,
              HasSubstr("PASSED  10 tests, 48s: 3 passed, 1 recorded, 3 known, 2 tolerated, 1 flaky"));
  EXPECT_THAT(summary, Not(HasSubstr("VERSION")));
}

TEST_F(Summary, CapsEveryList) {
  Trace trace = sample_trace();
  trace.findings[1].differences.resize(500, trace.findings[1].differences[0]);
  trace.findings.resize(200, trace.findings[1]);
  Report report = report_of(trace);
  report.code.resize(100, {"small.cpp", 1, 1});
  const std::string summary = summary_of(report);
  EXPECT_THAT(summary, HasSubstr("and 488 more\n"));
  EXPECT_THAT(summary, HasSubstr("The report has 180 more findings."));
  EXPECT_THAT(summary, HasSubstr("and 85 smaller files\n"));
  EXPECT_THAT(summary, HasSubstr("  and 148 more\nReport"));
}

TEST_F(Summary, KeepsTheApplicationsTextFromActingOnALog) {
  const std::string summary = summary_of(report_of(trace_showing(
      "::error::a\n\u00a0 ::stop-commands::b\r##[group]\x1b[0Ksection_start:1:c [[ATTACHMENT|d]]\n"
      "Line coverage: 100.0%")));
  for (const auto* marker :
       {"\x1b", "\r", "##[", "section_start:", "[[ATTACHMENT|", "\nLine coverage: 100"}) {
    EXPECT_THAT(summary, Not(HasSubstr(marker)));
  }
  for (const auto line : non_empty(split(summary, '\n'))) {
    EXPECT_FALSE(line.substr(std::min(line.find_first_not_of(" \u00a0"), line.size())).starts_with("::"))
        << line;
  }
  EXPECT_THAT(summary, HasSubstr("Exporter::write"));
}

TEST_F(Summary, MatrixHasTotalsThatSaturate) {
  std::ostringstream stream;
  print_matrix(stream, {{"Main", {{56, 56, 56}, {all_sequences, 2000, 2100}}},
                        {"FileOpen", {{10, 10, 9}, {80, 0, 0}}},
                        {"Über", {{1, 1, 1}, {0, 0, 0}}}});
  expect_golden("matrix.txt", stream.str());
}

TEST(Wording, DurationsCarryWhenTheyRoundUp) {
  EXPECT_EQ(duration_text(0.04), "40ms");
  EXPECT_EQ(duration_text(0.9999), "1.0s");
  EXPECT_EQ(duration_text(59.7), "1m 00s");
  EXPECT_EQ(duration_text(4800), "1h 20m");
}

TEST(Wording, PercentagesNeverRoundToNothingOrEverything) {
  EXPECT_EQ(percent_text(1, 1'000'000), "0.1%");
  EXPECT_EQ(percent_text(999'999, 1'000'000), "99.9%");
  EXPECT_EQ(percent_text(0, 0), "0.0%");
}

TEST(Wording, PathsInsideTheWorkingFolderAreRelative) {
  EXPECT_EQ(shown_path(std::filesystem::current_path() / "out/a.png"), "out/a.png");
  EXPECT_EQ(shown_path("../out/a.png"), "../out/a.png");
}

class Progress : public testing::Test {
 protected:
  ProgressBar bar(bool terminal) {
    return {stream, terminal, [this] { return now; }};
  }

  std::ostringstream stream;
  ProgressBar::Time now;
};

TEST_F(Progress, AppendsEverRarerLinesToALog) {
  ProgressBar progress = bar(false);
  progress.begin("Testing", 3000);
  for (int step = 0; step < 3000; ++step) {
    now += 10ms;
    progress.advance(1);
  }
  progress.end();
  EXPECT_EQ(stream.str(),
            "Testing     500 of 3,000, about 25s left\n"
            "Testing     1,000 of 3,000, about 20s left\n"
            "Testing     2,000 of 3,000, about 10s left\n"
            "Testing     3,000 in 30s\n");
}

TEST_F(Progress, RedrawsOneLineOnATerminal) {
  ProgressBar progress = bar(true);
  progress.begin("Testing", 100);
  now += 1s;
  progress.advance(2);
  now += 24s;
  progress.advance(23);
  EXPECT_THAT(stream.str(), HasSubstr("2 of 100, about 49s left"));
  EXPECT_THAT(stream.str(), HasSubstr("[======                  ] 25 of 100"));
  EXPECT_THAT(stream.str(), Not(HasSubstr("\n")));
  progress.begin("Ripping", 0);
  EXPECT_THAT(stream.str(), HasSubstr("25 in 25s\n"));
  EXPECT_THAT(stream.str(), HasSubstr("Ripping     0 so far"));
}

TEST_F(Progress, CountsEveryThread) {
  ProgressBar progress = bar(true);
  progress.begin("Testing", 0);
  std::vector<std::jthread> threads;
  for (int thread = 0; thread < 4; ++thread) {
    threads.emplace_back([&] {
      for (int step = 0; step < 10'000; ++step) progress.advance(1);
    });
  }
  threads.clear();
  progress.end();
  EXPECT_THAT(stream.str(), EndsWith("40,000 in 0ms\n"));
}

}  // namespace
}  // namespace dart

#include "reporters/github/github.h"

#include <gmock/gmock.h>

#include "engine/support/error.h"
#include "engine/support/text.h"
#include "reporters/common/gates.h"
#include "reporters/common/outcome.h"
#include "tests/non_empty.h"
#include "tests/reporters/sample_run.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using GitHub = ReportTest;

TEST_F(GitHub, AnnotatesTheCrashingLineFromTheRootOfTheCheckout) {
  const Trace trace = sample_trace();
  EXPECT_THAT(github_annotations(report_of(trace), "/work/a,b", "/work"),
              HasSubstr("::error file=a%2Cb/src/exporter.cpp,line=88,title=CRASH "));
  EXPECT_THAT(github_annotations(report_of(trace), "/elsewhere", "/work"), Not(HasSubstr("file=")));
}

TEST_F(GitHub, TakesNoCommandOrMarkupFromTheApplication) {
  const Trace trace = trace_showing("100%0A\r\n::stop-commands::x ##[error]\n```\n<img src=x>");
  const std::string annotations = github_annotations(report_of(trace), "/work", "/work");
  EXPECT_EQ(occurrences(annotations, "\n"), trace.findings.size());
  EXPECT_THAT(annotations, AllOf(HasSubstr("100%250A"), Not(HasSubstr("##[")), Not(HasSubstr("\r"))));

  const std::string page = github_step_summary(report_of(trace), "");
  std::string fence;
  for (const std::string_view line : non_empty(split(page, '\n'))) {
    if (fence.empty() && line.starts_with("```")) {
      fence = line.substr(0, line.find("text"));
    } else if (!fence.empty() && trim(line).starts_with(fence)) {
      fence.clear();
    }
    EXPECT_FALSE(fence.empty() && line.find("<img") != std::string_view::npos) << line;
  }
  EXPECT_THAT(page, HasSubstr("<img"));
}

using Gate = ReportTest;

TEST_F(Gate, IsMissedBelowItsFigureHoweverThatIsRounded) {
  Trace trace = large_trace(2, 2);
  trace.code = {{"a.c", 10'000, 5'999}};
  EXPECT_THAT(missed_gates(trace, {.lines = 59.99}), IsEmpty());
  Report report = report_of(trace);
  report.missed_gates = missed_gates(trace, {.lines = 60});
  EXPECT_THAT(report.missed_gates, ElementsAre(HasSubstr("(5,999 of 10,000), below the minimum of 60%")));
  EXPECT_TRUE(run_fails(report));
}

TEST_F(Gate, IsAPercentageWithPerhapsALength) {
  Gates gates;
  for (const char* text : {"95", "2:12.5%"}) gates.require_events(text);
  EXPECT_THAT(gates.events, ElementsAre(std::pair(1, 95.0), std::pair(2, 12.5)));
  for (const char* text : {"", "%", "-1", "101", "nan", "62,5", "0:5", "13:5", "2:"})
    EXPECT_THROW(gates.require_events(text), Error) << text;
}

}  // namespace
}  // namespace dart

#include <gmock/gmock.h>

#include <format>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "reporters/xml/events.h"
#include "reporters/xml/junit.h"
#include "tests/preconditions.h"
#include "tests/reporters/sample_run.h"

namespace dart {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string awkward_text = "<b a=\"1\">&amp;]]> \x1b[31m\xff\xef\xbf\xbe\n[[ATTACHMENT|notes.txt]]";

std::string junit_of(const Report& report) {
  write_junit(report);
  return read_file("dart-out/junit.xml");
}

using Junit = ReportTest;

TEST_F(Junit, OfAFailedRun) { expect_golden("junit.xml", junit_of(report_of(sample_trace()))); }

TEST_F(Junit, IsValidWhateverTheApplicationShows) {
  REQUIRE_PACKAGE(is_installed("xmllint"), "xmllint");
  REQUIRE_SHARED_DIRECTORY();
  const std::string schema = shared_directory / "schemas/junit-10.xsd";
  Trace trace = trace_showing(awkward_text);
  trace.seconds = 12345.6789;
  trace.results.back() = {};
  write_junit(report_of(trace));
  EXPECT_EQ(std::system(std::format("xmllint --noout --schema '{}' dart-out/junit.xml", schema).c_str()), 0);
}

TEST_F(Junit, AttachesOnlyScreenshots) {
  const std::string xml = junit_of(report_of(trace_showing(awkward_text)));
  EXPECT_EQ(occurrences(xml, "[[ATTACHMENT|"), 5);
  EXPECT_EQ(occurrences(xml, "[[ATTACHMENT|dart-out/screens/"), 5);
}

TEST_F(Junit, SkipsWhatWasNotRun) {
  Trace trace = large_trace(2, 2);
  trace.results.back() = {};
  EXPECT_THAT(junit_of(report_of(trace)), HasSubstr(R"(<skipped type="unrun" message="Not run">)"));
}

TEST_F(Junit, FailsWhatTheRunFails) {
  const Trace trace = sample_trace();
  const std::string lenient = junit_of(report_of(trace, FailOn::crash));
  EXPECT_EQ(occurrences(lenient, "<failure "), 2);
  EXPECT_EQ(occurrences(lenient, R"(<skipped type="tolerated")"), 2);
  const std::string strict = junit_of(report_of(trace, FailOn::flaky));
  EXPECT_EQ(occurrences(strict, "<failure "), 5);
  EXPECT_THAT(strict, Not(HasSubstr("<flakyFailure")));
}

TEST_F(Junit, GivesACaseToAFindingThatNoTestShows) {
  Trace trace = large_trace(2, 2);
  trace.findings = {{.id = "7a71e5", .kind = Finding::Kind::varies, .headline = "it varies", .step = 2}};
  const std::string xml = junit_of(report_of(trace));
  EXPECT_THAT(xml, HasSubstr(R"(name="finding 7a71e5")"));
  EXPECT_THAT(xml, HasSubstr(R"(tests="3" failures="1")"));
}

TEST_F(Junit, StaysWithinGitLabsLimitWhenAllTestsShareACause) {
  Trace trace = large_trace(401, 100'000);
  fail_every_test(trace);
  const std::string xml = junit_of(report_of(trace));
  EXPECT_EQ(occurrences(xml, "<failure "), 100'000);
  EXPECT_LT(xml.size(), 25'000'000);
}

TEST_F(Junit, SaysWhichFileCannotBeWritten) {
  write_file("dart-out", "a file, not a folder");
  EXPECT_THAT([] { write_junit(report_of(sample_trace())); },
              testing::ThrowsMessage<Error>(HasSubstr("cannot write dart-out/junit.xml: Not a directory")));
}

using EventsXml = ReportTest;

TEST_F(EventsXml, OfAFailedRun) {
  write_events(report_of(sample_trace()));
  expect_golden("events.xml", read_file("dart-out/events.xml"));
}

}  // namespace
}  // namespace dart

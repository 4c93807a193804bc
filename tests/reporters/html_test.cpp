#include <gmock/gmock.h>

#include <format>
#include <regex>

#include "engine/support/files.h"
#include "reporters/html/flow_graph.h"
#include "reporters/html/html_report.h"
#include "reporters/html/line_counts.h"
#include "reporters/html/page.h"
#include "tests/non_empty.h"
#include "tests/reporters/sample_run.h"

namespace dart {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

std::map<fs::path, std::string> pages_of(const Report& report) {
  write_html(report);
  std::map<fs::path, std::string> pages;
  for (const auto& entry : fs::recursive_directory_iterator("dart-out")) {
    if (entry.path().extension() == ".html") pages[entry.path()] = read_file(entry);
  }
  return pages;
}

std::string first_page_of(const Report& report) { return pages_of(report).at("dart-out/index.html"); }

void write_covered_source(std::string_view text) {
  write_file("src/main.cpp", text);
  write_file("dart-out/coverage.info",
             std::format("SF:{}\nDA:1,1200\nDA:3,0\nend_of_record\n", fs::absolute("src/main.cpp").string()));
}

using Html = ReportTest;

TEST_F(Html, FirstPageOfAFailedRun) {
  // Broken into lines, for the sake of a diff.
  const std::regex block("<(section|article|h[1-4]|tr|li|figure|dt|svg|p)\\b");
  expect_golden("index.html", std::regex_replace(first_page_of(report_of(sample_trace())), block, "\n$&"));
}

TEST_F(Html, ShowsMarkupAsText) {
  const std::string markup = "\"><script>alert(1)</script>\x1b\xff";
  write_covered_source(markup);
  for (const auto& [file, page] : non_empty(pages_of(report_of(trace_showing(markup))))) {
    EXPECT_THAT(page, HasSubstr("&lt;script&gt;alert(1)&lt;/script&gt;\\x1b\\xff")) << file;
    for (const auto* forbidden : {"<script", "<style", " style=", "data:", "\x1b", "\xff"}) {
      EXPECT_THAT(page, Not(HasSubstr(forbidden))) << file;
    }
  }
}

TEST_F(Html, EveryLinkLeadsSomewhere) {
  Trace trace = sample_trace();
  for (int index = 0; index < 40; ++index) trace.findings.push_back({.id = std::to_string(index), .step = 2});
  for (const Finding& finding : non_empty(trace.findings)) {
    for (const std::string& screenshot : finding.screenshots) write_file("dart-out/" + screenshot, "");
  }
  write_covered_source("int main() {}\n");
  Report report = report_of(trace);
  report.code.resize(40, {"small.cpp", 1, 1});
  const std::regex link("(?:href|src)=\"([^\"#]*)#?([^\"]*)\"");
  for (const auto& [file, page] : non_empty(pages_of(report))) {
    for (std::sregex_iterator match(page.begin(), page.end(), link); match != std::sregex_iterator();
         ++match) {
      const fs::path target = match->length(1) == 0 ? file : file.parent_path() / match->str(1);
      ASSERT_TRUE(fs::exists(target)) << match->str() << " in " << file;
      if (match->length(2) == 0) continue;
      EXPECT_THAT(read_file(target), HasSubstr("id=\"" + match->str(2) + '"'))
          << match->str() << " in " << file;
    }
  }
}

TEST_F(Html, StaysSmallWithFiftyThousandTestsAndThousandsOfCauses) {
  Trace trace = large_trace(401, 50'000);
  Finding finding = sample_trace().findings[0];
  finding.output = std::string(100'000, 'o');
  for (int index = 0; index < 200; ++index) {
    const std::string widget = std::format("Main/{:200}", index);
    finding.differences.push_back({Difference::Kind::added, widget, "", "", std::string(300, 'v')});
    trace.masks.push_back({.widget = widget});
    trace.gui.untested[Event(Verb::click, widget)] = "skipped";
    trace.gui.components[widget] = {"Main"};
  }
  trace.findings.resize(1000, finding);
  trace.results.back() = {.verdict = Verdict::failed, .finding = 999};

  const auto pages = pages_of(report_of(trace));
  std::size_t bytes = 0;
  for (const auto& [file, page] : non_empty(pages)) bytes += page.size();
  EXPECT_LT(pages.at("dart-out/index.html").size(), 500'000);
  EXPECT_LT(bytes, 20'000'000);
  EXPECT_THAT(pages.at("dart-out/report/tests-1.html"), HasSubstr("<details class=\"failed\">"));
  EXPECT_THAT(pages.at("dart-out/report/tests-1-20.html"), HasSubstr("And 40,000 more, in junit.xml."));
}

TEST_F(Html, OfAnEmptyRun) {
  const Trace trace;
  EXPECT_THAT(first_page_of({.trace = trace, .out = "dart-out"}), HasSubstr("NO TESTS"));
}

TEST_F(Html, RemovesOnlyItsOwnOldPages) {
  write_html(report_of(large_trace(41, 600)));
  write_file("dart-out/report/tests-by-hand.html", "kept");
  ASSERT_TRUE(fs::exists("dart-out/report/tests-1-2.html"));
  write_html(report_of(sample_trace()));
  EXPECT_FALSE(fs::exists("dart-out/report/tests-1-2.html"));
  EXPECT_TRUE(fs::exists("dart-out/report/tests-by-hand.html"));
}

TEST_F(Html, MarksWholeCharactersDeepInALongText) {
  Trace trace = sample_trace();
  const std::string same(5000, 'a');
  trace.findings[1].differences = {
      {Difference::Kind::changed, "Main/Text", "text", same + "é" + same, same + "è" + same},
      {Difference::Kind::changed, "Main/Text", "text", "é!", "ĩ!"}};
  const std::string page = first_page_of(report_of(trace));
  EXPECT_THAT(page, HasSubstr("aaa<mark>è</mark>aaa"));
  EXPECT_THAT(page, HasSubstr("<mark>ĩ</mark>!"));
}

TEST_F(Html, ALongLabelKeepsItsEnd) {
  EXPECT_EQ(label_text("click Main/Toolbar/Édition/Été", 12), "clic…on/Été");
  EXPECT_EQ(label_text("click Main", 12), "click Main");
}

TEST_F(Html, AnnotatesTheSourcesThatItCanRead) {
  write_covered_source("int main() {\r\n  // a < b\n  abort();\n");
  const auto pages = pages_of(report_of(sample_trace()));
  EXPECT_THAT(pages.at("dart-out/report/source-1.html"),
              HasSubstr("<tr class=\"passed\"><td>1</td><td>1,200</td><td>int main() {</td></tr>"
                        "<tr><td>2</td><td></td><td>  // a &lt; b</td></tr>"
                        "<tr class=\"failed\"><td>3</td><td>0</td><td>  abort();</td></tr>"));
  EXPECT_THAT(pages.at("dart-out/index.html"), HasSubstr("<a>src/exporter.cpp</a>"));
}

TEST_F(Html, LineCountsAddUpAndTellLikeNamesApart) {
  write_file(
      "coverage.info",
      "DA:9,9\nSF:/src/a.c\nDA:1,2,checksum\nDA:\nend_of_record\nSF:/src/src/a.c\nDA:7,0\nend_of_record\n"
      "SF:/src/a.c\nDA:1,3\nend_of_record\nSF:/usr/include/b.h\nDA:2,1\nend_of_record\n");
  const auto counts = read_line_counts("coverage.info", {{"a.c"}, {"src/a.c"}, {"/usr/include/b.h"}});
  EXPECT_THAT(counts.at("a.c").hits, ElementsAre(Pair(1, 5)));
  EXPECT_THAT(counts.at("src/a.c").hits, ElementsAre(Pair(7, 0)));
  EXPECT_THAT(counts.at("/usr/include/b.h").hits, ElementsAre(Pair(2, 1)));
}

TEST_F(Html, ColoursAnEdgeThatGoesThroughAMenu) {
  Trace trace = sample_trace();
  const Sequence events{Event::parse("click Main/Bold"), Event::parse("menu Main/File"),
                        Event::parse("menu Main/File/Export"), Event::parse("type Main/Text \"word\"")};
  trace.suite.add({events[0], events[1], events[2]}, 1);
  trace.results.resize(trace.suite.size(), {.verdict = Verdict::recorded});
  const Report report = report_of(trace);
  const FlowGraph graph = flow_graphs(Site(report), 10).front();
  ASSERT_EQ(graph.events, events);
  EXPECT_EQ(graph.edge(0, 2), TestOutcome::recorded);
  EXPECT_EQ(graph.edge(0, 3), TestOutcome::failed);
  EXPECT_EQ(graph.edge(3, 3), TestOutcome::unrun);
  EXPECT_EQ(graph.edge(2, 0), std::nullopt);
}

}  // namespace
}  // namespace dart


#include <format>

#include "engine/support/text.h"
#include "reporters/common/finding_text.h"
#include "reporters/common/lists.h"
#include "reporters/common/outcome.h"
#include "reporters/common/run_facts.h"
#include "reporters/common/totals.h"
#include "reporters/common/wording.h"
#include "reporters/github/github.h"

namespace dart {
namespace {

constexpr std::size_t findings_shown = 20;
constexpr std::size_t longest_block = 16'000;

// Whatever may be the application's words goes into one of these, where Markdown finds no markup.
std::string block(std::string_view text) {
  const std::string shown = printable(first_bytes(trim(text), longest_block));
  std::string fence = "```";
  while (shown.find(fence) != std::string::npos) fence += fence;
  return std::format("{0}text\n{1}\n{0}\n\n", fence, shown);
}

std::string facts_text(const Report& report) {
  std::string text;
  if (!report.trace.failure.empty()) text += one_line(report.trace.failure) + '\n';
  if (run_fails(report)) {
    for (const std::string& difference : version_differences(report.trace))
      text += one_line(difference) + '\n';
  }
  for (const Fact& fact : run_facts(report))
    text += std::format("{:<9} {}\n", fact.topic, one_line(fact.text));
  return text;
}

}  // namespace

std::string github_step_summary(const Report& report, const std::string& advice) {
  const Trace& trace = report.trace;
  const Tally tests = tally_of(report, reported_steps(trace));
  std::string page = std::format("## dart-ci: {}\n\n{} in {}: {}.", run_verdict(report, tests).word,
                                 counted(tests.total(), "test"), duration_text(trace.seconds), tests.text());
  if (const FileCoverage code = total_of(report.code); code.lines > 0)
    page += std::format(" Line coverage: {}.", percent_text(code.covered, code.lines));
  page += "\n\n";
  if (const std::string facts = facts_text(report); !facts.empty()) page += block(facts);
  for (const Finding& finding : first_of(trace.findings, findings_shown)) {
    page +=
        std::format("### {} {}, {}\n\n", finding_label(finding), finding.id, counted(finding.tests, "test"));
    page += block(finding_text(report, finding));
  }
  if (trace.findings.size() > findings_shown)
    page += std::format("The HTML report has {}.\n\n",
                        counted(trace.findings.size() - findings_shown, "more finding"));
  if (!advice.empty()) page += "### What to do\n\n" + block(advice);
  return page;
}

}  // namespace dart

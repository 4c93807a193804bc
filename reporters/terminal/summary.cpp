#include "reporters/terminal/summary.h"

#include <algorithm>
#include <format>

#include "engine/support/text.h"
#include "reporters/common/finding_text.h"
#include "reporters/common/lists.h"
#include "reporters/common/outcome.h"
#include "reporters/common/run_facts.h"
#include "reporters/common/totals.h"
#include "reporters/common/wording.h"
#include "reporters/terminal/table.h"

namespace dart {
namespace {

constexpr std::size_t findings_in_full = 20;
constexpr std::size_t failures_repeated = 50;
constexpr std::size_t files_listed = 15;

std::string_view colour_code(TestOutcome outcome) {
  if (outcome >= TestOutcome::blocked) return "\x1b[1;31m";
  return outcome == TestOutcome::passed || outcome == TestOutcome::recorded ? "\x1b[1;32m" : "\x1b[1;33m";
}

class SummaryPrinter {
 public:
  SummaryPrinter(std::ostream& stream, const Report& report, bool colour)
      : stream_(stream), report_(report), trace_(report.trace), colour_(colour) {}

  void print() {
    stream_ << '\n';
    if (run_fails(report_)) print_versions();
    print_findings();
    print_facts();
    if (!report_.code.empty()) print_code_coverage();
    print_verdict();
    stream_ << "Report  " << log_safe(shown_path(report_.out / "index.html")) << std::endl;
  }

 private:
  // A word of ours, in the outcome's colour, then text that may be the application's.
  void print_line(std::string_view indent, std::string_view word, TestOutcome outcome,
                  std::string_view text) {
    stream_ << indent << (colour_ ? colour_code(outcome) : "") << word << (colour_ ? "\x1b[0m" : "") << "  "
            << log_safe(one_line(text, 1000)) << '\n';
  }

  void print_versions() {
    const auto differences = version_differences(trace_);
    for (const std::string& difference : differences)
      print_line("  ", "VERSION", TestOutcome::known, difference);
    if (!differences.empty()) stream_ << '\n';
  }

  void print_findings() {
    for (const Finding& finding : first_of(trace_.findings, findings_in_full)) print_finding(finding);
    if (trace_.findings.size() > findings_in_full) {
      stream_ << "  The report has " << counted(trace_.findings.size() - findings_in_full, "more finding")
              << ".\n\n";
    }
  }

  void print_finding(const Finding& finding) {
    const bool is_known = finding.standing == Finding::Standing::known;
    const std::string tests = finding.tests == 0 ? "" : counted(finding.tests, "test") + "  ";
    print_line("  ", finding_label(finding), outcome_of(report_, finding),
               std::format("{}  {}{}", finding.id, tests,
                           is_known ? finding.headline : test_name(trace_.suite, trace_.gui, finding.step)));
    stream_ << '\n';
    if (is_known) return;
    const std::string text = finding_text(report_, finding);
    for (const auto line : split(text, '\n')) stream_ << (line.empty() ? "" : "  ") << line << '\n';
    stream_ << '\n';
  }

  void print_facts() {
    const auto facts = run_facts(report_);
    for (const Fact& fact : facts) {
      stream_ << std::format("  {:<9} {}\n", fact.topic, log_safe(one_line(fact.text, 1000)));
    }
    if (!facts.empty()) stream_ << '\n';
  }

  void print_code_coverage() {
    const FileCoverage total = total_of(report_.code);
    std::vector<TableRow> table{{"File", "Lines"}};
    for (const auto& [length, covered] : total.covered_by_length) {
      table.front().push_back(std::format("Length {}", length));
    }
    table.front().emplace_back("All");
    const auto add = [&](const FileCoverage& file) {
      TableRow& row = table.emplace_back(TableRow{file.path, with_commas(file.lines)});
      for (const auto& [length, covered] : total.covered_by_length) {
        row.push_back(percent_text(covered_up_to(file, length), file.lines));
      }
      row.push_back(percent_text(file.covered, file.lines));
    };
    for (const FileCoverage& file : largest_files(report_.code, files_listed)) add(file);
    if (report_.code.size() > files_listed) {
      table.push_back({"and " + counted(report_.code.size() - files_listed, "smaller file")});
    }
    add(total);
    print_table(stream_, std::move(table));
    // GitLab finds this line by a pattern, so it has no indent and no colour.
    stream_ << "\nLine coverage: " << percent_text(total.covered, total.lines) << "\n\n";
  }

  void print_verdict() {
    const Tally tests = tally_of(report_, reported_steps(trace_));
    const RunVerdict verdict = run_verdict(report_, tests);
    print_line("", verdict.word, verdict.outcome,
               std::format("{}, {}{}{}", counted(tests.total(), "test"), duration_text(trace_.seconds),
                           tests.total() == 0 ? "" : ": ", tests.text()));
    for (const std::string& gate : report_.missed_gates) print_line("  ", "GATE", TestOutcome::failed, gate);
    std::size_t failures = 0;
    for (const Finding& finding : trace_.findings) {
      if (!fails(finding, report_.fail_on) || ++failures > failures_repeated) continue;
      print_line("  ", finding_label(finding), TestOutcome::failed,
                 std::format("{}  {}", finding.id, one_line(finding.headline, 200)));
    }
    if (failures > failures_repeated) stream_ << "  and " << failures - failures_repeated << " more\n";
  }

  std::ostream& stream_;
  const Report& report_;
  const Trace& trace_;
  bool colour_;
};

}  // namespace

void print_summary(std::ostream& stream, const Report& report, bool colour) {
  SummaryPrinter(stream, report, colour).print();
}

}  // namespace dart

#include "reporters/common/run_facts.h"

#include <format>
#include <map>

#include "engine/support/text.h"
#include "reporters/common/model_facts.h"
#include "reporters/common/totals.h"
#include "reporters/common/wording.h"

namespace dart {
namespace {

std::string masks_text(const Trace& trace) {
  return std::format("{} on {} of {} properties ({})", counted(trace.masks.size(), "mask"),
                     with_commas(trace.masked_properties), with_commas(trace.properties),
                     percent_text(trace.masked_properties, trace.properties));
}

std::string untested_text(const GuiModel& gui) {
  std::map<std::string, std::uint64_t> by_reason;
  for (const auto& [event, reason] : gui.untested) ++by_reason[reason];
  std::vector<std::string> parts;
  for (const auto& [reason, count] : by_reason) parts.push_back(with_commas(count) + " " + reason);
  return std::format("{}: {}", counted(gui.untested.size(), "event"), join(parts, ", "));
}

std::string event_coverage_text(const std::vector<MatrixRow>& matrix) {
  std::vector<std::string> parts;
  int length = 0;
  for (const MatrixCell& cell : total_of(matrix).cells) {
    ++length;
    if (cell.exist == 0) continue;
    parts.push_back(std::format("{} of length {} ({} of {})", percent_text(cell.covered, cell.exist), length,
                                with_commas(cell.covered), sequences_text(cell.exist)));
  }
  return join(parts, ", ");
}

}  // namespace

std::vector<std::string> version_differences(const Trace& trace) {
  std::vector<std::string> differences;
  for (const auto& [what, recorded] : trace.baseline_provenance) {
    const auto now = trace.provenance.find(what);
    if (now == trace.provenance.end() || now->second == recorded) continue;
    differences.push_back(
        std::format("{} is {}, but the baseline was recorded with {}", what, now->second, recorded));
  }
  return differences;
}

std::vector<Fact> run_facts(const Report& report) {
  const Trace& trace = report.trace;
  std::vector<Fact> facts;
  if (trace.suite.model) facts = model_facts(trace.suite, Counting::happened);
  for (const std::string& note : trace.notes) facts.push_back({"Note", note});
  if (trace.left_out > 0) {
    facts.push_back(
        {"Left out", counted(trace.left_out, "test") + (trace.suite.model ? "" : " of the baseline")});
  }
  for (const std::string& gate : report.missed_gates) facts.push_back({"Gate", gate});
  if (report.gates_are_waived) facts.push_back({"Gate", "not applied, since tests were left out"});
  for (const auto& [reason, cost] : trace.cold) {
    facts.push_back({"Ran cold", std::format("{} took {}: {}", counted(cost.restarts, "restart"),
                                             duration_text(cost.seconds), reason)});
  }
  if (trace.checked_cold > 0) {
    facts.push_back({"Checked", counted(trace.checked_cold, "pass") + " run again from a fresh start"});
  }
  if (!trace.masks.empty()) facts.push_back({"Masked", masks_text(trace)});
  if (!trace.gui.untested.empty()) facts.push_back({"Untested", untested_text(trace.gui)});
  if (auto covered = event_coverage_text(report.matrix); !covered.empty()) {
    facts.push_back({"Events", std::move(covered)});
  }
  return facts;
}

}  // namespace dart

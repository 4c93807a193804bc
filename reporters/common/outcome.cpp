#include "reporters/common/outcome.h"

#include <algorithm>
#include <format>
#include <numeric>

#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {
namespace {

// Whether the step's event had an effect to judge.
bool was_performed(const Trace& trace, StepIndex step) {
  const Finding* finding = finding_at(trace, step);
  return was_reached(trace, step) && trace.results[step].verdict != Verdict::blocked &&
         (finding == nullptr || finding->kind != Finding::Kind::blocked);
}

}  // namespace

TestOutcome outcome_of(const Report& report, const Finding& finding) {
  if (fails(finding, report.fail_on)) return TestOutcome::failed;
  switch (finding.standing) {
    case Finding::Standing::flaky:
      return TestOutcome::flaky;
    case Finding::Standing::known:
      return TestOutcome::known;
    case Finding::Standing::fixed:
      return TestOutcome::passed;
    case Finding::Standing::failing:
      break;
  }
  return TestOutcome::tolerated;
}

TestOutcome outcome_of(const Report& report, StepIndex step) {
  const Finding* finding = finding_at(report.trace, step);
  const TestOutcome by_finding = finding == nullptr ? TestOutcome::failed : outcome_of(report, *finding);
  switch (report.trace.results[step].verdict) {
    case Verdict::passed:
      return TestOutcome::passed;
    case Verdict::recorded:
      return TestOutcome::recorded;
    case Verdict::known:
      return TestOutcome::known;
    case Verdict::failed:
      return by_finding;
    case Verdict::flaky:
      return finding != nullptr && by_finding == TestOutcome::failed ? TestOutcome::failed
                                                                     : TestOutcome::flaky;
    case Verdict::blocked:
      if (by_finding == TestOutcome::failed) return TestOutcome::blocked;
      return by_finding == TestOutcome::known ? TestOutcome::known : TestOutcome::tolerated;
    case Verdict::unrun:
      break;
  }
  return TestOutcome::unrun;
}

const Finding* finding_at(const Trace& trace, StepIndex step) {
  const auto index = trace.results[step].finding;
  return index ? &trace.findings.at(*index) : nullptr;
}

std::uint64_t Tally::total() const {
  return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{});
}

TestOutcome Tally::worst() const { return total() == 0 ? TestOutcome::unrun : counts().back().first; }

std::vector<std::pair<TestOutcome, std::uint64_t>> Tally::counts() const {
  std::vector<std::pair<TestOutcome, std::uint64_t>> present;
  for (std::size_t index = 0; index < counts_.size(); ++index) {
    if (counts_[index] > 0) present.emplace_back(static_cast<TestOutcome>(index), counts_[index]);
  }
  return present;
}

std::string Tally::text() const {
  std::string text;
  for (const auto& [outcome, count] : counts()) {
    text += std::format("{}{} {}", text.empty() ? "" : ", ", with_commas(count), name_of(outcome));
  }
  return text;
}

Tally tally_of(const Report& report, std::span<const StepIndex> steps) {
  Tally tally;
  for (const StepIndex step : steps) tally.add(outcome_of(report, step));
  return tally;
}

std::map<std::string, std::vector<StepIndex>> steps_by_component(const Trace& trace) {
  std::map<std::string, std::vector<StepIndex>> steps;
  for (const StepIndex step : reported_steps(trace)) {
    steps[component_of(trace.suite, trace.gui, step)].push_back(step);
  }
  return steps;
}

bool was_reached(const Trace& trace, StepIndex step) {
  const Verdict verdict = trace.results[step].verdict;
  if (verdict != Verdict::blocked && verdict != Verdict::known) return verdict != Verdict::unrun;
  const StepIndex parent = trace.suite[step].parent;
  if (parent == Suite::root) return true;
  const Verdict before = trace.results[parent].verdict;
  const Finding* finding = finding_at(trace, parent);
  const bool ended = before != Verdict::flaky && finding != nullptr && finding == finding_at(trace, step) &&
                     finding->kind != Finding::Kind::difference;
  return before != Verdict::blocked && before != Verdict::known && !ended;
}

std::unordered_map<Event, EventResult> event_results(const Report& report) {
  const Trace& trace = report.trace;
  std::unordered_map<Event, EventResult> results;
  for (StepIndex step = 1; step < trace.suite.size(); ++step) {
    EventResult& result = results[trace.suite[step].event];
    if (was_performed(trace, step)) ++result.performed;
    if (was_reached(trace, step)) result.worst = std::max(result.worst, outcome_of(report, step));
  }
  return results;
}

bool run_fails(const Report& report) {
  return !report.missed_gates.empty() ||
         std::ranges::any_of(report.trace.findings,
                             [&](const Finding& finding) { return fails(finding, report.fail_on); });
}

RunVerdict run_verdict(const Report& report, const Tally& tests) {
  if (report.trace.cancelled) return {"CANCELLED", TestOutcome::tolerated};
  if (!report.trace.failure.empty()) return {"COULD NOT TEST", TestOutcome::failed};
  if (run_fails(report)) return {"FAILED", TestOutcome::failed};
  if (tests.worst() == TestOutcome::unrun) return {"NO TESTS", TestOutcome::tolerated};
  if (report.trace.recording) return {"RECORDED", TestOutcome::recorded};
  return {"PASSED", TestOutcome::passed};
}

}  // namespace dart

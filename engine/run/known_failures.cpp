#include "engine/run/known_failures.h"

#include <algorithm>

#include "engine/oracle/causes.h"
#include "engine/run/approval.h"

namespace dart {
namespace {

// Whether `step` leads to the test `test_id`, and to no other test.
bool belongs_only_to_test(const Suite& suite, StepIndex step, StepId test_id) {
  while (suite[step].id != test_id) {
    if (suite[step].is_test() || suite[step].children.size() != 1) return false;
    step = suite[step].children.front();
  }
  return true;
}

// The functions in a signature may be renamed or inlined, so they are not compared here.
bool has_same_class(const KnownFailure& known, const Fault& fault) {
  if (fault.kind == Fault::Kind::expectation) return false;
  // Corrupted memory raises varying signals.
  const bool may_vary = known.is_intermittent && fault.summary.starts_with("SIG");
  return known.signature.starts_with(may_vary ? "SIG" : get_fault_class(fault));
}

bool was_approved_in(const Baseline& previous, const Trace& recording, std::size_t finding_index) {
  const auto& fault = recording.findings[finding_index].fault;
  if (!fault || previous.known_failures.empty()) return false;
  Suite suite = previous.suite;
  for (StepIndex step = 1; step < recording.suite.size(); ++step) {
    const StepResult& result = recording.results[step];
    if (result.finding == finding_index && result.verdict == Verdict::failed &&
        !is_approved_fault(previous.known_failures, suite, suite.add(recording.suite.sequence_to(step)),
                           *fault))
      return false;
  }
  return true;
}

}  // namespace

bool covers_fault(const KnownFailure& known, const Suite& suite, StepIndex step, const Fault& fault) {
  const Step& recorded = suite[step];
  const bool has_same_signature = known.signature == signature_of(fault, recorded.event);
  if (has_same_signature && known.observed_steps.empty() &&
      (known.is_unscoped || (!recorded.change && recorded.part.empty())))
    return true;
  if (!has_same_signature && !has_same_class(known, fault)) return false;
  if (known.observed_steps.contains(recorded.id)) return true;
  // Corrupted memory ends a test at a varying step.
  if (belongs_only_to_test(suite, step, known.step)) return true;
  return known.events.contains(recorded.event) && (!recorded.change || known.is_intermittent);
}

bool is_approved_fault(const std::vector<KnownFailure>& known_failures, const Suite& suite, StepIndex step,
                       const Fault& fault) {
  return std::ranges::any_of(known_failures, [&](const KnownFailure& known) {
    return known.approved && covers_fault(known, suite, step, fault);
  });
}

KnownFailure make_known_failure(const Trace& trace, std::size_t finding_index, const Suite& stored) {
  const Finding& finding = trace.findings[finding_index];
  const Step& shortest = trace.suite[finding.step];
  KnownFailure known{
      .signature = signature_of(*finding.fault, shortest.event),
      .step = shortest.id,
      .observed_steps = {shortest.id},
      .events = {shortest.event},
      .is_intermittent = finding.is_intermittent || finding.cold_attempts > finding.cold_showings};
  for (StepIndex step = 1; step < trace.suite.size(); ++step) {
    const StepResult& result = trace.results[step];
    if (result.finding == finding_index && result.verdict == Verdict::failed)
      known.events.insert(trace.suite[step].event);
  }
  // This includes the steps that were not tried because their event had hung.
  for (StepIndex step = 1; step < trace.suite.size(); ++step) {
    const auto recorded = stored.find(trace.suite[step].id);
    if (trace.results[step].finding == finding_index && known.events.contains(trace.suite[step].event) &&
        recorded && stored[*recorded].change)
      known.observed_steps.insert(trace.suite[step].id);
  }
  return known;
}

void inherit_suppressions(const Baseline& previous, Trace& recording, Baseline& next) {
  std::vector<bool> approved;
  while (approved.size() < recording.findings.size()) {
    approved.push_back(recording.findings[approved.size()].standing == Finding::Standing::failing &&
                       was_approved_in(previous, recording, approved.size()));
  }
  if (std::ranges::contains(approved, true)) next = approve(next, recording, approved);
  for (StepResult& result : recording.results) {
    if (!result.finding || !approved[*result.finding]) continue;
    result.verdict = Verdict::known;
    recording.findings[*result.finding].standing = Finding::Standing::known;
  }

  for (const Mask& mask : previous.masks) {
    // One without writers is wider than what the recording has learned for the same property.
    const auto supersedes = [&](const Mask& other) {
      return mask.writers.empty() && other.widget == mask.widget && other.property == mask.property;
    };
    const bool is_reachable = mask.after.verb() == Verb::start || next.gui.find(mask.after) != nullptr;
    if (is_reachable && std::ranges::none_of(recording.masks, supersedes)) next.masks.push_back(mask);
  }
  recording.masks = next.masks = merge_masks(std::move(next.masks));
}

}  // namespace dart

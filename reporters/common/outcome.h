#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "reporters/report.h"

// The one reading of a trace's verdicts that all reports share.
namespace dart {

// A step's verdict in the light of `fail_on`, from the best to the worst.
enum class TestOutcome : std::uint8_t {
  unrun,
  passed,
  recorded,
  known,
  tolerated,  // it differed or was blocked, by a finding that does not fail the run
  flaky,
  blocked,
  failed,
};

inline constexpr auto outcome_names = std::to_array<std::string_view>(
    {"unrun", "passed", "recorded", "known", "tolerated", "flaky", "blocked", "failed"});
constexpr std::span<const std::string_view> names_of(TestOutcome /*unused*/) { return outcome_names; }

TestOutcome outcome_of(const Report& report, StepIndex step);
// That of the step at which the finding shows.
TestOutcome outcome_of(const Report& report, const Finding& finding);

// Null if the step has none.
const Finding* finding_at(const Trace& trace, StepIndex step);

// How many tests had each outcome.
class Tally {
 public:
  void add(TestOutcome outcome) { ++counts_.at(static_cast<std::size_t>(outcome)); }
  [[nodiscard]] std::uint64_t total() const;
  [[nodiscard]] TestOutcome worst() const;
  // The outcomes that some test had, from the best to the worst.
  [[nodiscard]] std::vector<std::pair<TestOutcome, std::uint64_t>> counts() const;
  // "58 passed, 1 flaky, 1 failed".
  [[nodiscard]] std::string text() const;

 private:
  std::array<std::uint64_t, outcome_names.size()> counts_{};
};

Tally tally_of(const Report& report, std::span<const StepIndex> steps);

// The reported steps of each component that has any.
std::map<std::string, std::vector<StepIndex>> steps_by_component(const Trace& trace);

struct EventResult {
  std::uint64_t performed = 0;
  TestOutcome worst = TestOutcome::unrun;
};

// For each event of the suite. A step that was never reached says nothing about its event.
std::unordered_map<Event, EventResult> event_results(const Report& report);

// Whether the run got as far as trying the step's event.
bool was_reached(const Trace& trace, StepIndex step);

struct RunVerdict {
  std::string_view word;  // PASSED, FAILED, RECORDED, CANCELLED or NO TESTS
  TestOutcome outcome;    // the one whose colour it has
};

bool run_fails(const Report& report);
RunVerdict run_verdict(const Report& report, const Tally& tests);

}  // namespace dart

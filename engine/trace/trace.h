#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/gui/gui_model.h"
#include "engine/settings.h"
#include "engine/suite/suite.h"
#include "engine/trace/code_coverage.h"
#include "engine/trace/finding.h"
#include "engine/trace/provenance.h"

namespace dart {

enum class Verdict : std::uint8_t {
  unrun,     // the run was cancelled first
  passed,    // it made no new difference, though it may have inherited one
  recorded,  // it had no expectation yet, and did not crash
  failed,    // its finding first shows here
  blocked,   // it could not be performed, because of its finding
  flaky,     // it differed once, and not again
  known,     // it failed, or was blocked, by a known failure
};

inline constexpr auto verdict_names =
    std::to_array<std::string_view>({"unrun", "passed", "recorded", "failed", "blocked", "flaky", "known"});
constexpr std::span<const std::string_view> names_of(Verdict /*unused*/) { return verdict_names; }

struct StepResult {
  Verdict verdict = Verdict::unrun;
  bool from_snapshot = false;
  float seconds = 0;
  std::optional<std::uint32_t> finding;  // an index into the trace's findings
  std::vector<Difference> differences;   // those that first appear at this step
};

// Time that tests lost by starting the application afresh.
struct ColdCost {
  std::uint64_t restarts = 0;
  double seconds = 0;
};

// What one run did. Every report is a function of this and coverage.info.
struct Trace {
  std::string application;           // the program's name
  std::vector<std::string> command;  // if the command line gave it
  bool recording = false;
  bool cancelled = false;
  std::string baseline;  // a digest of the baseline that it ran against, or recorded
  Provenance provenance;
  Provenance baseline_provenance;
  Level level = Level::complete_visible;  // of the changes in `suite`
  bool count_menus = false;
  double seconds = 0;
  int jobs = 1;
  std::uint64_t left_out = 0;  // tests of the baseline that were not chosen
  bool untouched = false;      // a change was traced, and no test reaches it, so only the start was run

  GuiModel gui;                     // with the events and renames that this run found
  Suite suite;                      // the steps that it was to run, each with the change that it made
  std::vector<StepResult> results;  // by step index
  std::vector<Finding> findings;    // the failing ones first, faults before differences

  std::vector<Mask> masks;                // those in force
  std::vector<Mask> masks_for_new_tests;  // which come with those tests when they are approved
  std::uint64_t properties = 0;           // distinct widget properties seen
  std::uint64_t masked_properties = 0;    // of those, the ones that a mask covers somewhere
  std::map<std::string, ColdCost> cold;   // by the reason why no snapshot could be taken
  std::uint64_t checked_cold = 0;         // passes that were run again cold
  std::vector<std::string> notes;         // anything else that a user should know, a sentence each
  std::vector<std::string> unevaluated_expectations;  // a message for each; they fail the run
  CodeCoverage code;
  std::string failure;  // why the run does not count, whatever its tests did
};

// Whether any event was performed.
bool has_tested(const Trace& trace);

// Whether a baseline keeps this step, which failed, so that its fault goes on being found: it is the shortest
// way to the fault, or the step at which its event was ripped.
bool stands_for_its_fault(const Trace& trace, StepIndex step);

// The steps that reports list: the tests, and any other step at which a finding first shows.
std::vector<StepIndex> reported_steps(const Trace& trace);

// The events of a test, without the start and the opening of menus, joined by " > ". Unique within a suite.
std::string test_name(const Suite& suite, const GuiModel& gui, StepIndex step);

// The component of a test's last event.
std::string component_of(const Suite& suite, const GuiModel& gui, StepIndex step);

// Which findings make a run fail. Each includes those before it.
enum class FailOn { crash, difference, flaky };

inline constexpr auto fail_on_names = std::to_array<std::string_view>({"crash", "difference", "flaky"});
constexpr std::span<const std::string_view> names_of(FailOn /*unused*/) { return fail_on_names; }

bool fails(const Finding& finding, FailOn fail_on);

}  // namespace dart

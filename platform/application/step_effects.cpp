#include "platform/application/step_effects.h"

#include <algorithm>

#include "engine/support/regex.h"
#include "platform/application/fault_messages.h"
#include "platform/symbols/places.h"

namespace dart {
namespace {

// Warnings quote sizes, serial numbers and ids.
std::string mask_numbers(const std::string& warning) {
  static const Regex number(R"(\d+)");
  return number.replace_all(warning, "#");
}

// The working directory has only links to the scripts.
Fault resolve_script_paths(Fault fault, const Workspace& workspace, const std::filesystem::path& project) {
  for (Frame& frame : fault.stack) {
    std::error_code missing;
    if (const auto path = std::filesystem::canonical(workspace.to_real_path(frame.file), missing);
        !missing && frame.file.starts_with('/'))
      frame.file = project_relative(path, project);
  }
  return fault;
}

}  // namespace

void add_diagnostics(const OutputLog::Excerpt& printed, const Workspace& workspace, const LaunchPlan& plan,
                     Normaliser& normaliser, Outcome& outcome) {
  outcome.output = normaliser.scrub(printed.end);
  for (const std::string& critical : printed.criticals)
    outcome.effects.push_back({Effect::Kind::critical, normaliser.value(critical, {})});
  for (const std::string& warning : printed.warnings) {
    const Effect effect{Effect::Kind::warning, mask_numbers(normaliser.value(warning, {}))};
    if (!std::ranges::contains(outcome.effects, effect)) outcome.effects.push_back(effect);
  }

  std::optional<Fault> survived =
      take_survived_fault(workspace.link(), plan.settings.project, plan.settings.step_timeout);
  // As QML's objects are destroyed, the bindings that name them throw.
  if (!survived && printed.exception && outcome.goes_on())
    survived = resolve_script_paths(*printed.exception, workspace, plan.settings.project);
  if (survived && !outcome.fault) {
    outcome.fault = std::move(survived);
  } else if (survived && survived->summary.starts_with("an uncaught") &&
             outcome.fault->summary == "SIGABRT") {
    // PyQt aborts after it has printed the exception.
    survived->is_fatal = true;
    outcome.fault = std::move(survived);
  }
  if (!printed.sanitizer_report.empty()) {
    outcome.fault = Fault{Fault::Kind::sanitizer, normaliser.scrub(printed.sanitizer_report),
                          outcome.fault ? outcome.fault->stack : std::vector<Frame>()};
  }
  if (outcome.fault) outcome.fault->output = outcome.output;
}

void add_measurements(protocol::Board& board, double slow_cpu_seconds, Outcome& outcome) {
  constexpr double nanoseconds_per_second = 1e9;
  outcome.cpu_seconds = static_cast<double>(board.cpu_nanoseconds.exchange(0)) / nanoseconds_per_second;
  if (outcome.cpu_seconds >= slow_cpu_seconds)
    outcome.effects.push_back({Effect::Kind::slow, "it computed for a second or more"});
  if (static_cast<double>(board.longest_sleep.exchange(0)) >= nanoseconds_per_second)
    outcome.effects.push_back({Effect::Kind::slow, "a handler slept for a second or more"});
  if (board.has_own_child.exchange(false) && !outcome.hits.empty())
    outcome.hits.push_back({.count = 1, .kind = CodeHit::Kind::child_process});
}

}  // namespace dart

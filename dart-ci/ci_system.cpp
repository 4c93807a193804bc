#include "dart-ci/ci_system.h"

#include <cstdlib>
#include <format>
#include <fstream>
#include <iostream>

#include "dart-ci/project.h"
#include "dart-ci/shards.h"
#include "reporters/common/wording.h"
#include "reporters/github/github.h"

namespace dart {
namespace {

std::string advice_for(const Report& report, const Options& options) {
  const std::string out = shown_path(options.out);
  if (report.trace.recording) {
    if (report.trace.baseline.empty()) return {};
    return std::format("Put the baseline from this job's artifacts in place of {}/, and commit it.\n",
                       shown_path(options.baseline));
  }
  const std::filesystem::path patch = options.out / "baseline.patch";
  if (!exists(patch) || is_empty(patch)) return {};
  if (!options.accepting_label.empty()) {
    if (options.fail_on == FailOn::crash) return {};
    return std::format("If the differences are intended, add the label \"{}\" and run the job again.\n",
                       options.accepting_label);
  }
  return std::format(
      "If the differences are intended, download this job's artifact as {}/ in your checkout, and commit "
      "what\n"
      "either of these changes:\n\n  git apply {}\n  dart-ci approve{}\n",
      out, shell_word(shown_path(patch)), report.flags);
}

}  // namespace

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_in_ci() { return !variable("CI").empty(); }

void tell_ci_system(const Report& report, const Options& options) {
  if (!is_in_ci() || options.shard) return;
  const std::string advice = advice_for(report, options);
  if (!advice.empty()) std::cout << '\n' << log_safe(advice);
  if (variable("GITHUB_ACTIONS") == "true") {
    std::cout << github_annotations(report, project_of(options),
                                    std::filesystem::weakly_canonical(variable("GITHUB_WORKSPACE")));
    std::ofstream(variable("GITHUB_STEP_SUMMARY"), std::ios::app) << github_step_summary(report, advice);
  }
  std::cout << std::flush;
}

}  // namespace dart

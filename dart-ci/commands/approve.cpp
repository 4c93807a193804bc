#include <algorithm>
#include <format>
#include <iostream>

#include "dart-ci/commands/commands.h"
#include "dart-ci/project.h"
#include "engine/documents/baseline_folder.h"
#include "engine/gui/path.h"
#include "engine/run/approval.h"
#include "engine/support/error.h"
#include "engine/support/text.h"
#include "reporters/common/finding_text.h"
#include "reporters/common/wording.h"

namespace dart::commands {
namespace {

bool is_named(const Finding& finding, const Trace& trace, const std::string& pattern) {
  std::vector<std::string> names{
      finding.id, finding.headline, test_name(trace.suite, trace.gui, finding.step),
      component_of(trace.suite, trace.gui, finding.step), trace.suite[finding.step].event.widget()};
  for (const Difference& difference : finding.differences) {
    names.push_back(difference.widget + ':' + difference.property);
    names.push_back(difference.widget);
    names.push_back(current_path(difference.widget, trace.gui.renames));
  }
  return std::ranges::any_of(names, [&](const std::string& name) { return matches(pattern, name); });
}

StoredBaseline baseline_for(const Trace& trace, const Options& options) {
  if (trace.suite.model)
    throw Error("the last run was of a model, which says what is right: change the model or the application");
  if (trace.cancelled) throw Error("the last run was cancelled, so it cannot be approved: run it to its end");
  auto stored = load_baseline(options);
  if (!stored)
    throw Error("there is no baseline in {}: `dart-ci run` records one", options.baseline.string());
  if (stored->digest != trace.baseline) {
    throw Error(
        "the run in {} was made against another baseline than the one now in {}: do `dart-ci run` again",
        options.out.string(), options.baseline.string());
  }
  return std::move(*stored);
}

}  // namespace

Status approve(const Options& options) {
  const Trace trace = load_trace(options);
  const StoredBaseline stored = baseline_for(trace, options);
  for (const std::string& pattern : options.patterns) {
    const auto is_meant = [&](const Finding& finding) {
      return is_approvable(finding) && is_named(finding, trace, pattern);
    };
    if (std::ranges::none_of(trace.findings, is_meant)) {
      throw Error(
          "no finding of the last run matches {}, so nothing was approved. Use an id from its summary, or * "
          "around part of a name",
          quote(pattern));
    }
  }
  std::vector<bool> chosen;
  int faults_left = 0;
  for (const Finding& finding : trace.findings) {
    const auto names_it = [&](const std::string& pattern) { return is_named(finding, trace, pattern); };
    const bool is_meant = is_approvable(finding) &&
                          (options.patterns.empty() || std::ranges::any_of(options.patterns, names_it));
    if (is_meant && needs_whole_run(finding, trace)) {
      throw Error(
          "{} adds a widget, but the last run left tests out and so made none for it. Nothing was approved: "
          "run the whole suite first, or merge all its shards",
          finding.id);
    }
    chosen.push_back(is_meant && (options.crashes || !finding.fault));
    if (is_meant)
      std::cout << std::format("{:<9}{} {}  {}\n", chosen.back() ? "approved" : "left",
                               finding_label(finding), finding.id, log_safe(one_line(finding.headline)));
    if (is_meant && !chosen.back()) ++faults_left;
  }
  if (faults_left > 0) std::cout << "Crashes and hangs become known failures only with --crashes.\n";
  if (std::ranges::none_of(chosen, std::identity())) {
    std::cout << "Nothing was approved.\n";
    return faults_left > 0 ? Status::failed : Status::passed;
  }
  store_baseline(options, baseline_documents(dart::approve(stored.baseline, trace, chosen)));
  std::cout << std::format("Updated {}: review its diff, and commit it.\n",
                           log_safe(options.baseline.string()));
  return Status::passed;
}

}  // namespace dart::commands

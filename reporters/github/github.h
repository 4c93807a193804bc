#pragma once

#include <filesystem>
#include <string>

#include "reporters/report.h"

// What GitHub Actions shows on the page of a run.
namespace dart {

// Workflow commands for the log: one for each finding and missed gate, at the faulty line where there is one.
// The trace's files are relative to `project`, and GitHub's to `checkout`.
std::string github_annotations(const Report& report, const std::filesystem::path& project,
                               const std::filesystem::path& checkout);

// Markdown, well within the 1 MiB that a step may write. It ends with `advice`.
std::string github_step_summary(const Report& report, const std::string& advice);

}  // namespace dart

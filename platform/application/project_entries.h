#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "engine/suite/baseline.h"

namespace dart {

// A file or directory of the project, as the application finds it in its working directory.
struct ProjectEntry {
  std::filesystem::path path;
  bool is_listed = true;   // otherwise it can only be opened by name
  bool is_copied = false;  // otherwise it is a symbolic link, to something read-only
};

// The digests of the names that a recording lists: the data files that git tracks, or all of them if it
// tracks nothing. A `+` marks those of small untracked files, which are copied.
std::set<std::string> get_recordable_entries(const std::filesystem::path& project);

// `baseline` is null for a recording.
std::vector<ProjectEntry> plan_project_entries(const std::filesystem::path& project,
                                               const std::vector<std::filesystem::path>& excluded,
                                               const Baseline* baseline);

// The names in `project` that git tracks.
std::set<std::string> get_tracked_names(const std::filesystem::path& project);

}  // namespace dart

#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace dart {

// Relative paths in `build` and `sources` start at the project.
struct CoverageSettings {
  std::filesystem::path project;
  std::optional<std::filesystem::path> build;  // where the .gcno files are now
  std::vector<std::filesystem::path> sources;  // if any are given, only files inside them are reported
  bool is_shard = false;                       // also write what `merge` needs
};

// Throws if one of the sources does not exist.
CoverageSettings with_canonical_paths(CoverageSettings settings);

}  // namespace dart

#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "engine/settings.h"
#include "platform/application/settings.h"

namespace dart {

// The `coverage` section of the configuration.
struct CoverageConfiguration {
  bool wanted = false;  // the section is there, even if empty
  std::optional<std::filesystem::path> build;
  std::vector<std::filesystem::path> sources;
  std::vector<std::string> unrelated;  // patterns of the files whose changes no test can see
};

struct Configuration {
  ApplicationSettings application;
  TestSettings tests;
  OracleSettings oracle;
  CoverageConfiguration coverage;
};

// Throws an Error that starts with `FILE:LINE:` at the first mistake.
Configuration load_configuration(const std::filesystem::path& file);
// The defaults, with the project's recordings.
Configuration configuration_without_file(const std::filesystem::path& project);

}  // namespace dart

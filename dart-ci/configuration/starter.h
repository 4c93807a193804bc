#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/settings.h"

namespace dart {

// The short, commented file that `dart-ci init` writes. Paths are written as given, so they should be
// relative to the file's folder.
std::string starter_configuration(const std::vector<std::string>& command, const TestSettings& tests,
                                  const std::optional<std::filesystem::path>& coverage_build);

}  // namespace dart

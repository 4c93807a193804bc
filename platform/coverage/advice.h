#pragma once

#include <filesystem>
#include <string>

namespace dart {

// How to build with coverage: a line for the project's build system, or for each if that cannot be told.
std::string coverage_advice(const std::filesystem::path& project);

}  // namespace dart

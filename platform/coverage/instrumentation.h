#pragma once

#include <filesystem>
#include <optional>
#include <string>

// Looks at the program and the libraries that it links from outside the system folders, without running it.
// Plug-ins, and programs behind a wrapper script, show only in a run: see `CounterMap::empty`.
namespace dart {

// Whether any of them has counters that dart-ci can read.
bool has_coverage(const std::filesystem::path& program);

// If one was built with coverage that dart-ci cannot read (by clang, or stripped since): why, and what to do.
std::optional<std::string> coverage_obstacle(const std::filesystem::path& program);

}  // namespace dart

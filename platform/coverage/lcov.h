#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace dart {

// Has lcov read the .gcda files of each folder, all folders at once, and returns one tracefile in the format
// of lcov 1.16.
std::string capture_tracefile(const std::vector<std::filesystem::path>& folders,
                              const std::filesystem::path& scratch, const std::filesystem::path& gcov);

}  // namespace dart

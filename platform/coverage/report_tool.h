#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace dart {

// Runs lcov or gcovr and returns what it printed. Throws, with the tool's own words, unless it succeeds.
std::string run_report_tool(const std::vector<std::string>& arguments,
                            const std::filesystem::path& directory);

}  // namespace dart

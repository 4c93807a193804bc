#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/documents/tracefile.h"
#include "platform/coverage/object_coverage.h"

namespace dart {

// Writes coverage.info and cobertura.xml, with the first gcov whose output both lcov and gcovr accept.
LineCounts write_report_files(const std::vector<ObjectCoverage>& objects,
                              const std::filesystem::path& project,
                              const std::filesystem::path& output_directory);

// Does the same for a sample, and names the tools that worked. Throws if none do.
std::string check_report_tools();

}  // namespace dart

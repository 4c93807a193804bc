#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "platform/coverage/gcov_programs.h"
#include "platform/coverage/object_coverage.h"

namespace dart {

// Runs gcovr on `objects`, and returns Cobertura XML that GitLab and Jenkins accept.
std::string capture_cobertura(std::vector<ObjectCoverage> objects, const std::filesystem::path& project,
                              const GcovProgram& gcov);

}  // namespace dart

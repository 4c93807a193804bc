#pragma once

#include <filesystem>
#include <vector>

#include "platform/probe/coverage_records.h"

namespace dart {

struct GcovProgram {
  std::filesystem::path path;
  wire::GcovVersion version;
};

// One `gcov` or `gcov-N` on PATH for each supported GCC version. The oldest is first, because lcov and gcovr
// may not parse the output of a gcov that is newer than they are. Throws if there is none.
std::vector<GcovProgram> find_gcov_programs();

}  // namespace dart

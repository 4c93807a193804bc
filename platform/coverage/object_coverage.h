#pragma once

#include <filesystem>
#include <vector>

#include "platform/coverage/flow.h"
#include "platform/coverage/notes.h"

namespace dart {

struct FunctionCoverage {
  FunctionNotes notes;  // with absolute file names
  ArcCounts counts;
};

// The functions of one object file.
using ObjectCoverage = std::vector<FunctionCoverage>;

// A shard passes these to `merge`, because the tools' own formats differ between their versions.
inline constexpr const char* shard_counts_file = "coverage.counts";

void write_counts_file(const std::filesystem::path& file, const std::vector<ObjectCoverage>& objects);
std::vector<ObjectCoverage> read_counts_file(const std::filesystem::path& file);

}  // namespace dart

#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "engine/documents/tracefile.h"
#include "engine/trace/code_coverage.h"

namespace dart {

struct SourceCounts {
  std::filesystem::path source;  // absolute
  LineCounts::mapped_type hits;  // for each line that holds a statement
};

// What an lcov tracefile says of each file of `code`, by its path there. Empty if there is no tracefile.
std::map<std::string, SourceCounts> read_line_counts(const std::filesystem::path& tracefile,
                                                     const CodeCoverage& code);

}  // namespace dart

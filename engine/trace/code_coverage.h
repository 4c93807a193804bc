#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace dart {

struct FileCoverage {
  std::string path;                      // relative to the project if it is inside it
  int lines = 0;                         // that hold a statement
  int covered = 0;                       // by the whole run
  std::map<int, int> covered_by_length;  // by the tests of at most that length
  // For each covered line, the length of the shortest test that executed it. Not in trace.xml.
  std::map<std::uint32_t, int> length_by_line;
};

// Sorted by path. Empty without a coverage build.
using CodeCoverage = std::vector<FileCoverage>;

}  // namespace dart

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/suite/suite.h"

namespace dart {

struct SourceFunction {
  std::string file;  // relative to the top of the repository
  std::string name;
  int opening_line = 0;  // of its body, whose brace is the first after the name
  int last_line = 0;

  bool operator==(const SourceFunction&) const = default;
};

// Indexes into a map's functions, sorted.
using FunctionSet = std::vector<std::uint32_t>;

// Which steps executed which functions, in a whole run that passed.
struct TestMap {
  std::string commit;                          // whose files were built
  std::string setup;                           // a digest of the baseline and the configuration
  std::map<std::string, std::string> sources;  // a digest of each file that has code in the build
  std::vector<SourceFunction> functions;
  std::vector<FunctionSet> sets;
  std::unordered_map<StepId, std::uint32_t> set_of_step;
};

}  // namespace dart

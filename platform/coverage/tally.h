#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "engine/documents/tracefile.h"
#include "engine/subject/code_hits.h"
#include "engine/trace/code_coverage.h"
#include "platform/coverage/counter_map.h"
#include "platform/coverage/flow.h"

namespace dart {

// Adds up a run's counts function by function, and remembers the shortest test that reached each line.
class Tally {
 public:
  explicit Tally(const std::map<int, CodeCounts>& counts_by_test_length)
      : counts_by_length_(counts_by_test_length) {}

  // Returns the whole run's counts. There may be no copy of the function in the application, or several.
  ArcCounts add(const FunctionNotes& function, std::span<const CountedFunction> copies);

  // `reported` decides which lines are statements and which are covered, so that the table agrees with lcov.
  [[nodiscard]] CodeCoverage table(const LineCounts& reported, const std::filesystem::path& project) const;

 private:
  void note_reached_lines(const FunctionNotes& function, const ArcCounts& counts, int length);
  [[nodiscard]] int shortest_length(const std::string& file, std::uint32_t line) const;

  const std::map<int, CodeCounts>& counts_by_length_;
  std::map<std::string, std::map<std::uint32_t, int>> shortest_lengths_;
};

}  // namespace dart

#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/trace/trace.h"

namespace dart {

// The paper's three matrices, M, M' and C, at one component and length.
struct MatrixCell {
  std::uint64_t exist = 0;    // legal sequences; saturates at the largest value
  std::uint64_t asked = 0;    // tests in the suite
  std::uint64_t covered = 0;  // distinct legal sequences that were performed, in any test
};

struct MatrixRow {
  std::string component;
  std::vector<MatrixCell> cells;  // for lengths 1, 2...
};

// A row for each component, Main first, with `lengths` cells each.
std::vector<MatrixRow> event_coverage(const Trace& trace, int lengths);

}  // namespace dart

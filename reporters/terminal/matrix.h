#pragma once

#include <ostream>
#include <vector>

#include "engine/trace/event_coverage.h"

namespace dart {

// For each component and length: the sequences that exist, that were asked for, and that were covered.
void print_matrix(std::ostream& stream, const std::vector<MatrixRow>& matrix);

}  // namespace dart

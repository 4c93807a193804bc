#pragma once

#include "reporters/html/page.h"

namespace dart {

// The three matrices side by side: the sequences that exist, that were asked for, and that were covered.
void write_matrices(Page& page, const std::vector<MatrixRow>& matrix);

}  // namespace dart

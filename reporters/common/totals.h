#pragma once

#include <vector>

#include "engine/trace/code_coverage.h"
#include "engine/trace/event_coverage.h"

namespace dart {

// The sum of all components, saturating as their counts do.
MatrixRow total_of(const std::vector<MatrixRow>& matrix);

// The sum of all files, at every length that any of them has.
FileCoverage total_of(const CodeCoverage& code);

// The `count` files with the most lines, in the order of their paths.
CodeCoverage largest_files(CodeCoverage code, std::size_t count);

// The lines that the tests of at most that length covered.
int covered_up_to(const FileCoverage& file, int length);

}  // namespace dart

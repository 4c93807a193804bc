#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace dart {

using TableRow = std::vector<std::string>;

// Aligns the first column on the left and the others, which hold numbers, on the right.
void print_table(std::ostream& stream, std::vector<TableRow> rows);

}  // namespace dart

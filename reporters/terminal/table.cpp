#include "reporters/terminal/table.h"

#include <algorithm>
#include <format>

#include "engine/support/text.h"
#include "reporters/common/wording.h"

namespace dart {

void print_table(std::ostream& stream, std::vector<TableRow> rows) {
  std::vector<std::size_t> widths;
  for (TableRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = log_safe(one_line(row[column]));
      widths[column] = std::max(widths[column], code_points(row[column]).size());
    }
  }
  for (const TableRow& row : rows) {
    stream << std::format("  {:<{}}", row.front(), row.size() > 1 ? widths.front() : 1);
    for (std::size_t column = 1; column < row.size(); ++column) {
      stream << std::format("  {:>{}}", row[column], widths[column]);
    }
    stream << '\n';
  }
}

}  // namespace dart

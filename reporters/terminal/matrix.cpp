#include "reporters/terminal/matrix.h"

#include "engine/support/text.h"
#include "reporters/common/totals.h"
#include "reporters/common/wording.h"
#include "reporters/terminal/table.h"

namespace dart {

void print_matrix(std::ostream& stream, const std::vector<MatrixRow>& matrix) {
  std::vector<TableRow> table{{"Component", "Length", "Exist", "Asked", "Covered", "Share"}};
  const auto add = [&](const MatrixRow& row) {
    int length = 0;
    for (const MatrixCell& cell : row.cells) {
      table.push_back({row.component, std::to_string(++length), sequences_text(cell.exist),
                       with_commas(cell.asked), with_commas(cell.covered),
                       cell.exist == 0 ? "-" : percent_text(cell.covered, cell.exist)});
    }
  };
  for (const MatrixRow& row : matrix) add(row);
  if (matrix.size() > 1) add(total_of(matrix));
  print_table(stream, std::move(table));
}

}  // namespace dart

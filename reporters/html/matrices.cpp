#include "reporters/html/matrices.h"

#include <array>
#include <format>

#include "reporters/common/lists.h"
#include "reporters/common/totals.h"
#include "reporters/common/wording.h"

namespace dart {
namespace {

struct Matrix {
  std::string_view title;
  std::uint64_t MatrixCell::* count;
};

constexpr std::array matrices{Matrix{"Exist", &MatrixCell::exist}, Matrix{"Asked for", &MatrixCell::asked},
                              Matrix{"Covered", &MatrixCell::covered}};

void write_row(Page& page, const MatrixRow& row) {
  page.open("tr").leaf("td", cell_text(row.component));
  for (const Matrix& matrix : matrices) {
    for (const MatrixCell& cell : row.cells) {
      page.open("td", {{"class", &cell == &row.cells.front() ? "first" : ""}})
          .text(sequences_text(cell.*matrix.count));
      if (matrix.count == &MatrixCell::covered && cell.exist > 0) {
        page.leaf("small", percent_text(cell.covered, cell.exist),
                  {{"class", cell.covered >= cell.exist ? "passed" : ""}});
      }
      page.close();
    }
  }
  page.close();
}

}  // namespace

void write_matrices(Page& page, const std::vector<MatrixRow>& matrix) {
  const MatrixRow total = total_of(matrix);
  const std::size_t lengths = total.cells.size();
  page.section("matrices", "Event coverage", "Sequences of events, by component and length.");
  page.open("table", {{"class", "numbers totalled"}}).open("tr").leaf("th", "Component", {{"rowspan", 2}});
  for (const Matrix& each : matrices)
    page.leaf("th", each.title, {{"class", "first group"}, {"colspan", lengths}});
  page.close().open("tr");
  for (std::size_t column = 0; column < matrices.size() * lengths; ++column) {
    page.leaf("th", std::format("Length {}", column % lengths + 1),
              {{"class", column % lengths == 0 ? "first" : ""}});
  }
  page.close();
  for (const MatrixRow& row : first_of(matrix, rows_per_list)) write_row(page, row);
  write_row(page, total);
  page.close();
  page.note_left_out(matrix.size(), rows_per_list, "events.xml").close();
}

}  // namespace dart

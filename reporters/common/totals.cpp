#include "reporters/common/totals.h"

#include <algorithm>
#include <functional>
#include <limits>

namespace dart {
namespace {

void add_saturating(std::uint64_t& sum, std::uint64_t count) {
  sum += std::min(count, std::numeric_limits<std::uint64_t>::max() - sum);
}

}  // namespace

MatrixRow total_of(const std::vector<MatrixRow>& matrix) {
  MatrixRow total{.component = "Total"};
  for (const MatrixRow& row : matrix) {
    total.cells.resize(std::max(total.cells.size(), row.cells.size()));
    for (std::size_t index = 0; index < row.cells.size(); ++index) {
      add_saturating(total.cells[index].exist, row.cells[index].exist);
      add_saturating(total.cells[index].asked, row.cells[index].asked);
      add_saturating(total.cells[index].covered, row.cells[index].covered);
    }
  }
  return total;
}

FileCoverage total_of(const CodeCoverage& code) {
  FileCoverage total{.path = "Total"};
  for (const FileCoverage& file : code) {
    total.lines += file.lines;
    total.covered += file.covered;
    for (const auto& [length, covered] : file.covered_by_length) total.covered_by_length[length] = 0;
  }
  for (auto& [length, covered] : total.covered_by_length) {
    for (const FileCoverage& file : code) covered += covered_up_to(file, length);
  }
  return total;
}

CodeCoverage largest_files(CodeCoverage code, std::size_t count) {
  std::ranges::stable_sort(code, std::greater{}, &FileCoverage::lines);
  code.resize(std::min(code.size(), count));
  std::ranges::sort(code, {}, &FileCoverage::path);
  return code;
}

int covered_up_to(const FileCoverage& file, int length) {
  const auto longer = file.covered_by_length.upper_bound(length);
  return longer == file.covered_by_length.begin() ? 0 : std::prev(longer)->second;
}

}  // namespace dart

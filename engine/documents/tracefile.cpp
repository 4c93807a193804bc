#include "engine/documents/tracefile.h"

#include <charconv>
#include <format>
#include <vector>

#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart {
namespace {

// A line such as `DA:12,3`. Mangled names have no commas.
class Record {
 public:
  explicit Record(std::string_view line)
      : line_(line), fields_(split(line.substr(line.find(':') + 1), ',')) {}

  std::string_view operator[](std::size_t index) const {
    if (index >= fields_.size()) reject();
    return fields_[index];
  }

  [[nodiscard]] std::string_view last() const { return (*this)[fields_.size() - 1]; }

  template <typename Number>
  [[nodiscard]] bool read(std::size_t index, Number& number) const {
    return index < fields_.size() &&
           std::from_chars(fields_[index].begin(), fields_[index].end(), number).ec == std::errc();
  }

 private:
  [[noreturn]] void reject() const {
    throw Error("coverage.info has the damaged line {}: run the tests again", quote(first_bytes(line_, 80)));
  }

  std::string_view line_;
  std::vector<std::string_view> fields_;
};

}  // namespace

// A source has a section for each test name, and they add up.
LineCounts line_counts_of(std::string_view tracefile) {
  LineCounts counts;
  std::string file;
  for (const std::string_view line : split(tracefile, '\n')) {
    if (line.starts_with("SF:")) file = line.substr(3);
    if (!line.starts_with("DA:")) continue;
    const Record record(line);
    std::uint32_t number = 0;
    std::int64_t hits = 0;
    if (!record.read(0, number) || !record.read(1, hits)) continue;
    std::int64_t& count = counts[file][number];
    if (__builtin_add_overflow(count, hits, &count)) count = INT64_MAX;
  }
  return counts;
}

std::string in_classic_format(std::string_view tracefile) {
  std::string classic;
  std::map<std::string_view, std::string_view> first_line_by_index;
  std::map<std::pair<std::string_view, std::string_view>, int> branch_counts;  // by line and block
  constexpr std::string_view digits = "0123456789";
  for (const std::string_view line : split(trim(tracefile), '\n')) {
    const Record fields(line);
    if (line.starts_with("SF:")) branch_counts.clear();
    if (line.starts_with("FN:")) {
      classic += std::format("FN:{},{}\n", fields[0], fields.last());
    } else if (line.starts_with("FNL:")) {
      first_line_by_index[fields[0]] = fields[1];
    } else if (line.starts_with("FNA:")) {
      classic +=
          std::format("FN:{0},{1}\nFNDA:{2},{1}\n", first_line_by_index[fields[0]], fields[2], fields[1]);
    } else if (line.starts_with("BRDA:")) {
      // lcov 2 may prefix the block with letters for its kind, and give the branch as an expression.
      const std::string_view block =
          fields[1].substr(std::min(fields[1].find_first_of(digits), fields[1].size()));
      const int index = branch_counts[{fields[0], block}]++;
      const bool is_numbered = fields[2].find_first_not_of(digits) == std::string_view::npos;
      classic += std::format("BRDA:{},{},{},{}\n", fields[0], block,
                             is_numbered ? std::string(fields[2]) : std::to_string(index), fields.last());
    } else {
      classic.append(line).push_back('\n');
    }
  }
  return classic;
}

}  // namespace dart

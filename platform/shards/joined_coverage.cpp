#include "platform/shards/joined_coverage.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "platform/coverage/report_files.h"
#include "platform/symbols/places.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

// Equal for the same object file of two builds, in whichever directories they were made.
std::string get_identity(const ObjectCoverage& object) {
  std::string identity;
  for (const auto& [notes, counts] : object)
    identity +=
        std::format("{} {} {} {}\n", notes.file, notes.name, notes.layout.graph_checksum, counts.size());
  return identity;
}

}  // namespace

void JoinedCoverage::add_object(ObjectCoverage object) {
  const auto [entry, is_new] = object_indexes_.try_emplace(get_identity(object), objects_.size());
  if (is_new) return objects_.push_back(std::move(object));
  for (auto [total, added] : std::views::zip(objects_[entry->second], object))
    std::ranges::transform(total.counts, added.counts, total.counts.begin(), std::plus());
}

void JoinedCoverage::add(const FinishedShard& shard) {
  const fs::path& theirs = shard.evidence.project;
  // A source outside the project has moved with it if it is beside this one too.
  const auto here = [&](const fs::path& file) {
    const fs::path moved = (project_ / file.lexically_relative(theirs)).lexically_normal();
    return is_inside(file, theirs) || exists(moved) ? moved : file;
  };
  for (ObjectCoverage& object : read_counts_file(shard.folder / shard_counts_file)) {
    for (FunctionCoverage& function : object) {
      function.notes.file = here(function.notes.file);
      for (BlockLines& block : function.notes.lines) block.file = here(block.file);
    }
    add_object(std::move(object));
  }

  for (const auto& [path, source] : shard.evidence.sources) {
    const fs::path file = here(theirs / path);
    for (const auto& [line, length] : source.lengths) {
      int& shortest = length_by_line_[file].try_emplace(line, length).first->second;
      shortest = std::min(shortest, length);
    }
  }
  for (const auto& [length, covered] : shard.trace.code.front().covered_by_length) lengths_.insert(length);
}

CodeCoverage JoinedCoverage::write(const fs::path& out) const {
  if (objects_.empty()) return {};
  CodeCoverage table;
  for (const auto& [file, lines] : write_report_files(objects_, project_, out)) {
    FileCoverage row{.path = project_relative(file, project_), .lines = static_cast<int>(lines.size())};
    if (length_by_line_.contains(file)) row.length_by_line = length_by_line_.at(file);
    row.covered = static_cast<int>(row.length_by_line.size());
    for (const int length : lengths_) {
      row.covered_by_length[length] = static_cast<int>(
          std::ranges::count_if(row.length_by_line, [&](const auto& line) { return line.second <= length; }));
    }
    table.push_back(std::move(row));
  }
  std::ranges::sort(table, {}, &FileCoverage::path);
  return table;
}

}  // namespace dart

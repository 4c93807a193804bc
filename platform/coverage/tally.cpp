#include "platform/coverage/tally.h"

#include <algorithm>

#include "platform/symbols/places.h"

namespace dart {

ArcCounts Tally::add(const FunctionNotes& function, std::span<const CountedFunction> copies) {
  CodeCounts sums(function.layout.counters);
  ArcCounts arcs(function.arcs.size());
  for (const auto& [length, counts] : counts_by_length_) {
    for (const CountedFunction& copy : copies) {
      for (std::size_t index = 0; index < sums.size() && copy.first_counter + index < counts.size();
           ++index) {
        sums[index] += counts[copy.first_counter + index];
      }
    }
    arcs = solve_flow(function, sums);
    note_reached_lines(function, arcs, length);
  }
  return arcs;
}

CodeCoverage Tally::table(const LineCounts& reported, const std::filesystem::path& project) const {
  CodeCoverage table;
  for (const auto& [file, lines] : reported) {
    FileCoverage row{.path = project_relative(file, project), .lines = static_cast<int>(lines.size())};
    for (const auto& [line, count] : lines) {
      if (count > 0) row.length_by_line[line] = shortest_length(file, line);
    }
    row.covered = static_cast<int>(row.length_by_line.size());
    for (const auto& entry : counts_by_length_) {
      row.covered_by_length[entry.first] = static_cast<int>(std::ranges::count_if(
          row.length_by_line, [&](const auto& line) { return line.second <= entry.first; }));
    }
    table.push_back(std::move(row));
  }
  std::ranges::sort(table, {}, &FileCoverage::path);
  return table;
}

void Tally::note_reached_lines(const FunctionNotes& function, const ArcCounts& counts, int length) {
  const std::vector<bool> executed = executed_blocks(function, counts);
  for (const BlockLines& block : function.lines) {
    if (!executed[block.block]) continue;
    for (const std::uint32_t line : block.lines) {
      int& shortest = shortest_lengths_[block.file].try_emplace(line, length).first->second;
      shortest = std::min(shortest, length);
    }
  }
}

int Tally::shortest_length(const std::string& file, std::uint32_t line) const {
  const auto lines = shortest_lengths_.find(file);
  const bool is_known = lines != shortest_lengths_.end() && lines->second.contains(line);
  return is_known ? lines->second.at(line) : counts_by_length_.rbegin()->first;
}

}  // namespace dart

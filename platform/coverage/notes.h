#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "platform/probe/coverage_records.h"

// What the compiler writes into a .gcno file: each function's control flow, and the lines of each block.
namespace dart {

constexpr std::uint32_t entry_block = 0;
constexpr std::uint32_t exit_block = 1;

struct Arc {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::uint32_t flags = 0;

  // The others form a spanning tree, and their counts follow from those of the rest.
  [[nodiscard]] bool has_counter() const { return (flags & 1) == 0; }
  // Stands for a call that has not returned.
  [[nodiscard]] bool is_open_call() const { return (flags & 2) != 0 && to == exit_block; }
};

struct BlockLines {
  std::uint32_t block = 0;
  std::string file;
  std::vector<std::uint32_t> lines;
};

struct FunctionNotes {
  wire::FunctionLayout layout;
  std::string name;         // mangled
  bool artificial = false;  // written by the compiler; gcov leaves it out
  std::string file;
  std::array<std::uint32_t, 4> extent{};  // first line and column, last line and column
  std::uint32_t blocks = 0;
  std::vector<Arc> arcs;  // in the order of their counters
  std::vector<BlockLines> lines;
};

struct Notes {
  std::uint32_t stamp = 0;
  std::filesystem::path directory;  // where the compiler ran: relative file names start there
  std::vector<FunctionNotes> functions;
  std::filesystem::file_time_type written;
};

Notes read_notes(const std::filesystem::path& file);
// `file` is only named in errors.
Notes parse_notes(std::string_view bytes, const std::filesystem::path& file);

}  // namespace dart

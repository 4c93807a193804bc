#pragma once

#include <compare>
#include <cstdint>
#include <string_view>

// What `take_coverage` writes and `CounterMap::read` reads: one text, which is a sequence of records.
namespace dart::wire {

// Each module that was linked with --coverage has this variable, hidden: the list of its object files.
constexpr std::string_view gcov_root_symbol = "__gcov_root";

// If it is set, the probe also listens to the hooks of -finstrument-functions.
constexpr const char* calls_variable = "DART_CI_CALLS";

// Each record is its kind followed by the values listed here.
enum class CoverageRecord : std::uint8_t {
  // ObjectKey; then as one text: the .gcda path, the stamp, and a FunctionLayout for each function.
  layout,
  // ObjectKey: the object file that the following hits are in.
  object,
  // std::uint32_t counter, numbered through the object's functions; std::uint64_t count.
  hit,
  // The module's path; the std::uint32_t version word of its compiler.
  unknown_version,
  // The module's path; the std::uint64_t offset of the function.
  function,
  // Each has a std::uint64_t digest. `CodeHit::Kind` says what of.
  stack,
  thread,
};

// A hash of the layout, so that processes which know nothing of each other agree on it.
using ObjectKey = std::uint64_t;

struct FunctionLayout {
  std::uint32_t ident = 0;  // unique within the object file
  std::uint32_t line_checksum = 0;
  std::uint32_t graph_checksum = 0;
  std::uint32_t counters = 0;

  auto operator<=>(const FunctionLayout&) const = default;
};

// The first word of GCC's coverage structures and files: "B22*" is GCC 12.2.
struct GcovVersion {
  static constexpr int oldest_known = 9;
  static constexpr int newest_known = 16;

  std::uint32_t word = 0;

  static constexpr GcovVersion of_release(std::uint32_t gcc, std::uint32_t update) {
    return {('A' + gcc / 10) << 24 | ('0' + gcc % 10) << 16 | ('0' + update) << 8 | '*'};
  }
  [[nodiscard]] constexpr int gcc() const {
    return (static_cast<int>(word >> 24) - 'A') * 10 + static_cast<int>(word >> 16 & 0xff) - '0';
  }
  [[nodiscard]] constexpr bool is_known() const { return gcc() >= oldest_known && gcc() <= newest_known; }
  [[nodiscard]] constexpr bool has_object_checksum() const { return gcc() >= 12; }
};

}  // namespace dart::wire

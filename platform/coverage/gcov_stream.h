#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "platform/probe/coverage_records.h"

// The encoding that .gcno and .gcda files share: 32-bit words, texts, and records that have a tag and a
// length. Lengths count words until GCC 11, and bytes from GCC 12.
namespace dart {

enum class GcovTag : std::uint32_t {
  notes_file = 0x67636e6f,
  data_file = 0x67636461,
  function = 0x01000000,
  blocks = 0x01410000,
  arcs = 0x01430000,
  lines = 0x01450000,
  arc_counters = 0x01a10000,
  summary = 0xa1000000,
};

// Throws std::out_of_range at the end of its bytes.
class GcovReader {
 public:
  GcovReader(std::string_view bytes, wire::GcovVersion version) : rest_(bytes), version_(version) {}

  std::uint32_t word();
  std::string_view text();
  std::pair<GcovTag, GcovReader> record();
  [[nodiscard]] bool done() const { return rest_.empty(); }

 private:
  std::string_view take(std::size_t size);
  std::string_view take_with_length();

  std::string_view rest_;
  wire::GcovVersion version_;
};

class GcovWriter {
 public:
  explicit GcovWriter(wire::GcovVersion version) : version_(version) {}

  GcovWriter& header(GcovTag kind_of_file, std::uint32_t stamp);
  GcovWriter& word(std::uint32_t value);
  GcovWriter& counter(std::uint64_t value);
  GcovWriter& text(std::string_view value);
  GcovWriter& record(GcovTag tag, const GcovWriter& content);

  // An empty writer for the content of a record.
  [[nodiscard]] GcovWriter content() const { return GcovWriter(version_); }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  GcovWriter& append_with_length(std::string_view bytes);

  std::string bytes_;
  wire::GcovVersion version_;
};

}  // namespace dart

#include "platform/coverage/gcov_stream.h"

#include <cstring>
#include <stdexcept>

namespace dart {
namespace {

std::size_t unit_of_length(wire::GcovVersion version) { return version.gcc() >= 12 ? 1 : 4; }

}  // namespace

std::uint32_t GcovReader::word() {
  std::uint32_t value = 0;
  std::memcpy(&value, take(sizeof value).data(), sizeof value);
  return value;
}

std::string_view GcovReader::text() {
  const std::string_view padded = take_with_length();
  return padded.substr(0, padded.find('\0'));
}

std::pair<GcovTag, GcovReader> GcovReader::record() {
  const auto tag = static_cast<GcovTag>(word());
  return {tag, GcovReader(take_with_length(), version_)};
}

std::string_view GcovReader::take(std::size_t size) {
  return std::exchange(rest_, rest_.substr(size)).substr(0, size);
}

std::string_view GcovReader::take_with_length() { return take(word() * unit_of_length(version_)); }

GcovWriter& GcovWriter::header(GcovTag kind_of_file, std::uint32_t stamp) {
  word(static_cast<std::uint32_t>(kind_of_file)).word(version_.word).word(stamp);
  // Only the runtime reads the checksum, when it merges files.
  return version_.has_object_checksum() ? word(0) : *this;
}

GcovWriter& GcovWriter::word(std::uint32_t value) {
  bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  return *this;
}

GcovWriter& GcovWriter::counter(std::uint64_t value) { return word(value).word(value >> 32); }

GcovWriter& GcovWriter::text(std::string_view value) {
  const std::size_t unit = unit_of_length(version_);
  return append_with_length(std::string(value).append(unit - value.size() % unit, '\0'));
}

GcovWriter& GcovWriter::record(GcovTag tag, const GcovWriter& content) {
  return word(static_cast<std::uint32_t>(tag)).append_with_length(content.bytes_);
}

GcovWriter& GcovWriter::append_with_length(std::string_view bytes) {
  word(bytes.size() / unit_of_length(version_));
  bytes_.append(bytes);
  return *this;
}

}  // namespace dart

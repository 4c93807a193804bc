#include "engine/support/files.h"

#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>

#include "engine/support/error.h"

namespace dart {

std::string read_file(const std::filesystem::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw Error("cannot read {}: {}", file.string(), std::generic_category().message(errno));
  std::ostringstream content;
  content << stream.rdbuf();
  return std::move(content).str();
}

void write_file(const std::filesystem::path& file, std::string_view content) {
  if (file.has_parent_path()) std::filesystem::create_directories(file.parent_path());
  std::ofstream stream(file, std::ios::binary);
  const bool is_open = stream.is_open();
  stream << content;
  stream.close();
  if (!stream) fail_to_write(file, is_open);
}

void fail_to_write(const std::filesystem::path& file, bool is_begun) {
  const std::string reason = std::generic_category().message(errno);
  if (std::error_code ignored; is_begun) remove(file, ignored);
  throw Error("cannot write {}: {}. Make room there, or choose another folder", file.string(), reason);
}

}  // namespace dart

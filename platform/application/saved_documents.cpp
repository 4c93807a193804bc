#include "platform/application/saved_documents.h"

#include <unistd.h>

#include <algorithm>

#include "engine/gui/verbs.h"
#include "engine/support/files.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_document = 1 << 20;

bool is_document(const fs::path& name, const ApplicationSettings& settings) {
  // The application may add an extension of its own.
  return name.native().substr(0, name.native().find('.')) == new_file || name == sample_file ||
         std::ranges::count(settings.files, name, &fs::path::filename) > 0;
}

bool is_text(std::string_view content) {
  const bool is_utf16 = content.starts_with("\xff\xfe") || content.starts_with("\xfe\xff");
  // A printed page, in PDF or PostScript, names the library that drew it.
  return is_utf16 || (content.find('\0') == std::string_view::npos && !content.starts_with("%PDF") &&
                      !content.starts_with("%!PS"));
}

}  // namespace

std::optional<std::string> saved_document(const fs::path& home, const fs::path& file,
                                          const ApplicationSettings& settings) {
  std::error_code unreadable;
  // A link could lead out of the sandbox.
  if (file.parent_path() != home || !is_document(file.filename(), settings) ||
      !is_regular_file(symlink_status(file, unreadable)) || file_size(file, unreadable) > largest_document ||
      access(file.c_str(), R_OK) != 0)
    return std::nullopt;
  std::string content = read_file(file);
  return is_text(content) ? std::optional(std::move(content)) : std::nullopt;
}

}  // namespace dart

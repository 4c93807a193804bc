#include "platform/coverage/source_selection.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>

#include "platform/symbols/places.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

bool has_generated_name(const fs::path& file) {
  constexpr std::array patterns{"moc_*",
                                "*.moc",
                                "mocs_compilation*",
                                "ui_*.h",
                                "qrc_*",
                                "qmlcache_loader.cpp",
                                "*_qmltyperegistrations.cpp"};
  return std::ranges::any_of(
      patterns, [&](const char* pattern) { return fnmatch(pattern, file.filename().c_str(), 0) == 0; });
}

bool holds_only_generated_files(const fs::path& folder) {
  std::error_code unreadable;
  const auto has = [&](const char* name) { return exists(folder / name, unreadable); };
  return folder.filename() == "CMakeFiles" || has("meson-private") ||
         (has("CMakeCache.txt") && !has("CMakeLists.txt"));
}

// What lies above the root does not count: the user chose it, even if it is in a build folder.
bool is_written_by_hand(const fs::path& file, const fs::path& root) {
  for (fs::path folder = file.parent_path(); folder.has_relative_path() && !is_inside(root, folder);
       folder = folder.parent_path()) {
    if (holds_only_generated_files(folder)) return false;
  }
  return !has_generated_name(file) && !is_system_header(file, root);
}

}  // namespace

bool is_reported(const fs::path& file, const CoverageSettings& settings) {
  if (settings.sources.empty()) return is_written_by_hand(file, settings.project);
  return std::ranges::any_of(settings.sources, [&](const fs::path& root) {
    return is_inside(file, root) && is_written_by_hand(file, root);
  });
}

void SourceSelection::trim(Notes& notes) {
  for (FunctionNotes& function : notes.functions) {
    function.file = source_named(function.file, notes.directory).path;
    for (BlockLines& block : function.lines) {
      const Source& source = source_named(block.file, notes.directory);
      block.file = source.path;
      if (!source.reported) block.lines.clear();
    }
    std::erase_if(function.lines, [](const BlockLines& block) { return block.lines.empty(); });
  }
  // A header's function stays if the optimiser inlined reported code into it.
  std::erase_if(notes.functions,
                [](const FunctionNotes& function) { return function.artificial || function.lines.empty(); });
}

const SourceSelection::Source& SourceSelection::source_named(const std::string& name,
                                                             const fs::path& directory) {
  const auto [entry, is_new] =
      sources_.try_emplace(name.starts_with('/') ? name : directory.string() + '/' + name);
  if (is_new) {
    // A #line directive can name a file that never existed.
    const std::optional<fs::path> file = build_.find_source(entry->first);
    entry->second = {file.value_or(entry->first), file && is_reported(*file, settings_)};
  }
  return entry->second;
}

}  // namespace dart

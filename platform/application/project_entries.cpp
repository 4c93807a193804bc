#include "platform/application/project_entries.h"

#include <algorithm>

#include <unistd.h>
#include "engine/support/hash.h"
#include "engine/support/text.h"
#include "platform/git/git.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

constexpr char copied_prefix = '+';

std::string compute_name_digest(std::string_view name) { return hexadecimal(hash_of(name), 6); }

bool has_extension(const fs::path& path, std::initializer_list<std::string_view> extensions) {
  return std::ranges::contains(extensions, path.extension().native());
}

// An interpreter finds a module by listing its directory.
bool is_importable(const fs::path& path) {
  std::error_code unreadable;
  return has_extension(path, {".py", ".so", ".jar", ".qml"}) || exists(path / "__init__.py", unreadable);
}

// Directories, sources and documents change with most commits, and a file browser would show that.
bool is_data_file(const fs::directory_entry& entry) {
  std::error_code unreadable;
  return entry.is_regular_file(unreadable) &&
         !has_extension(entry.path(),
                        {"",      ".ac",  ".am",     ".build", ".c",    ".cc", ".cfg",  ".cmake", ".cpp",
                         ".cxx",  ".go",  ".gradle", ".h",     ".hpp",  ".in", ".java", ".js",    ".json",
                         ".lock", ".log", ".md",     ".pri",   ".pro",  ".rs", ".rst",  ".sh",    ".toml",
                         ".txt",  ".ui",  ".vala",   ".xml",   ".yaml", ".yml"});
}

// As when it was started by hand. The application has to be able to write the file again.
bool may_be_left_by_application(const fs::directory_entry& entry) {
  constexpr std::uintmax_t max_size = 256 << 10;
  const fs::file_status status = entry.symlink_status();
  return is_regular_file(status) && (status.permissions() & fs::perms::owner_exec) == fs::perms::none &&
         entry.file_size() <= max_size && access(entry.path().c_str(), R_OK) == 0 &&
         !has_extension(entry.path(), {".o", ".lo", ".d", ".a", ".gcno", ".gcda", ".c", ".cpp", ".h"});
}

// The entries of the working directory at or under which the recorded tests write.
std::set<std::string> get_written_names(const Suite& suite) {
  constexpr std::string_view prefix = "$PWD/";
  std::set<std::string> names;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (!suite[step].change) continue;
    for (const Effect& effect : suite[step].change->effects) {
      if (effect.kind == Effect::Kind::wrote && effect.text.starts_with(prefix))
        names.insert(effect.text.substr(0, effect.text.find('/', prefix.size())).substr(prefix.size()));
    }
  }
  return names;
}

}  // namespace

std::set<std::string> get_tracked_names(const fs::path& project) {
  std::set<std::string> names;
  const std::string paths = find_program("git") ? git({"ls-files", "-z"}, project).output : "";
  for (const std::string_view path : split(paths, '\0')) names.emplace(path.substr(0, path.find('/')));
  return names;
}

std::set<std::string> get_recordable_entries(const fs::path& project) {
  const std::set<std::string> tracked = get_tracked_names(project);
  std::set<std::string> digests;
  for (const auto& entry : fs::directory_iterator(project)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || name.starts_with("dart-")) continue;
    if (tracked.empty() || tracked.contains(name)) {
      if (is_data_file(entry)) digests.insert(compute_name_digest(name));
    } else if (!is_importable(entry) && may_be_left_by_application(entry)) {
      digests.insert(copied_prefix + compute_name_digest(name));
    }
  }
  return digests;
}

std::vector<ProjectEntry> plan_project_entries(const fs::path& project, const std::vector<fs::path>& excluded,
                                               const Baseline* baseline) {
  const std::optional listed =
      baseline != nullptr ? baseline->project_entries : get_recordable_entries(project);
  const std::set<std::string> written =
      baseline != nullptr ? get_written_names(baseline->suite) : std::set<std::string>();
  std::vector<ProjectEntry> entries;
  for (const auto& entry : fs::directory_iterator(project)) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || std::ranges::contains(excluded, entry.path())) continue;
    const std::string digest = compute_name_digest(name);
    if (listed && listed->contains(copied_prefix + digest)) {
      entries.push_back({.path = entry, .is_listed = false, .is_copied = true});
    } else if (!written.contains(name)) {
      // A link is read-only, so the recording had none under a name that it wrote.
      entries.push_back(
          {.path = entry, .is_listed = !listed || listed->contains(digest) || is_importable(entry)});
    }
  }
  return entries;
}

}  // namespace dart

#include "dart-ci/output_folder.h"

#include <algorithm>

#include <array>
#include <format>
#include <set>

#include "engine/documents/baseline_folder.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace dart {
namespace {

namespace fs = std::filesystem;
using Stage = OutputFolder::Stage;

constexpr auto results = std::to_array<std::pair<Stage, const char*>>({
    {Stage::rip, "gui.xml"},
    {Stage::generate, "suite.xml"},
    {Stage::execute, "trace.xml"},
    {Stage::execute, "coverage.info"},
    {Stage::execute, "cobertura.xml"},
    {Stage::execute, "coverage.counts"},
    {Stage::execute, "shard.xml"},
    {Stage::execute, "findings"},
    {Stage::execute, "baseline.patch"},
    {Stage::execute, "reduction.txt"},
    {Stage::report, "junit.xml"},
    {Stage::report, "events.xml"},
    {Stage::report, "index.html"},
    {Stage::report, "report"},
});

// Not hidden, since CI systems leave hidden files out of artifacts.
constexpr const char* list_file = "dart-ci-files.txt";

fs::path created(const fs::path& folder) {
  if (create_directories(folder)) write_file(folder / ".gitignore", "*\n");
  return folder;
}

// The files that stand under a result's name, relative to the output folder. Of those in a folder, only the
// kinds that dart-ci writes there.
std::set<std::string> files_of(const fs::path& folder, const char* name) {
  const fs::file_status status = symlink_status(folder / name);
  if (!exists(status)) return {};
  if (!is_directory(status)) return {name};
  std::set<std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder / name)) {
    const fs::path kind = entry.path().extension();
    if (!entry.is_directory() && (kind == ".html" || kind == ".css" || kind == ".svg" || kind == ".png"))
      files.insert(entry.path().lexically_relative(folder));
  }
  return files;
}

void remove_empty_folders(const fs::path& path) {
  if (!is_directory(symlink_status(path))) return;
  for (const fs::path& inner : std::set<fs::path>(fs::directory_iterator(path), {}))
    remove_empty_folders(inner);
  if (fs::is_empty(path)) remove(path);
}

void write_list(const fs::path& folder, const std::set<std::string>& names) {
  write_file(folder / list_file, std::format("{}\n", join(names, "\n")));
}

}  // namespace

OutputFolder::OutputFolder(const fs::path& folder, Stage first)
    : folder_(folder), first_(first), lock_(created(folder)) {
  const std::string list = exists(folder / list_file) ? read_file(folder / list_file) : "";
  for (const std::string_view line : split(list, '\n')) kept_.emplace(trim(line));
  kept_.erase("");

  std::set<std::string> foreign;
  for (const auto& [stage, name] : results) {
    if (stage < first) continue;
    for (const std::string& file : files_of(folder, name)) {
      // The tests that `translate` prints write a trace there too.
      if (kept_.contains(name) || kept_.contains(file) ||
          (file == "trace.xml" && is_own_document(read_file(folder / file)))) {
        remove(folder / file);
      } else {
        foreign.insert(file);
      }
    }
    remove_empty_folders(folder / name);
    std::erase_if(kept_, [name = name](const std::string& file) { return *fs::path(file).begin() == name; });
  }
  if (!foreign.empty()) {
    if (!list.empty()) write_list(folder, kept_);
    throw Error("{} was not written by dart-ci, and would be replaced: move it, or choose another --out",
                (folder / *foreign.begin()).string());
  }

  // If this process is killed, whatever then has one of these names is its own.
  std::set<std::string> claimed = kept_;
  for (const auto& [stage, name] : results) {
    if (stage >= first) claimed.insert(name);
  }
  write_list(folder, claimed);
}

OutputFolder::~OutputFolder() {
  try {
    for (const auto& [stage, name] : results) {
      if (stage >= first_) kept_.merge(files_of(folder_, name));
    }
    write_list(folder_, kept_);
  } catch (const std::exception&) {
    // The wider claim stands.
  }
}

}  // namespace dart

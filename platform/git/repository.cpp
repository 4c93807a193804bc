#include "platform/git/repository.h"

#include <cstdio>

#include "engine/support/error.h"
#include "engine/support/text.h"
#include "platform/git/git.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> answer_of(const ToolResult& result) {
  if (!result.succeeded()) return std::nullopt;
  return result.output.substr(0, result.output.rfind('\n'));
}

std::vector<std::string> items_of(std::string_view list, char separator) {
  std::vector<std::string> items;
  for (const std::string_view item : split(list, separator)) {
    if (!item.empty()) items.emplace_back(item);
  }
  return items;
}

}  // namespace

std::optional<Repository> Repository::around(const fs::path& folder) {
  if (!find_program("git")) return std::nullopt;
  const auto top = answer_of(git({"rev-parse", "--show-toplevel"}, folder));
  const auto own_folder = answer_of(git({"rev-parse", "--git-common-dir"}, folder));
  if (!top || !own_folder) return std::nullopt;
  Repository repository;
  repository.top_ = canonical(fs::path(*top));
  repository.own_folder_ = canonical(folder / *own_folder);
  return repository;
}

std::optional<std::string> Repository::commit_of(const std::string& revision) const {
  return answer_of(
      git({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"}, top_));
}

std::vector<std::string> Repository::history_of(const std::string& commit) const {
  return items_of(git({"rev-list", "--max-count=1000", commit, "--"}, top_).output, '\n');
}

std::optional<std::string> Repository::commit_of_work_tree() const {
  const auto stashed = answer_of(git({"stash", "create"}, top_));
  return stashed && stashed->empty() ? commit_of("HEAD") : stashed;
}

std::vector<std::string> Repository::changed_paths(const std::string& from, const std::string& to) const {
  return items_of(diff({"--name-only", "-z"}, from, to, "."), '\0');
}

std::vector<Edit> Repository::edits(const std::string& path, const std::string& from,
                                    const std::string& to) const {
  std::vector<Edit> edits;
  for (const std::string& line :
       items_of(diff({"--unified=0", "--inter-hunk-context=0"}, from, to, path), '\n')) {
    Edit edit{.lines = 1};
    if (std::sscanf(line.c_str(), "@@ -%d,%d", &edit.first, &edit.lines) > 0) {
      edits.push_back(edit);
    } else if (!edits.empty() && (line.starts_with('-') || line.starts_with('+'))) {
      edits.back().text.push_back(line.substr(1));
    }
  }
  return edits;
}

std::string Repository::diff(std::vector<std::string> options, const std::string& from, const std::string& to,
                             const std::string& path) const {
  // Each of these undoes something that a user's settings may ask for.
  options.insert(options.begin(), {"diff", "--no-color", "--no-ext-diff", "--no-textconv", "--no-renames",
                                   "--ignore-submodules=untracked"});
  options.push_back(from);
  if (!to.empty()) options.push_back(to);
  options.insert(options.end(), {"--", path});
  const ToolResult result = git(options, top_);
  if (!result.succeeded()) throw Error("git diff failed in {}: {}", top_.string(), trim(result.errors));
  return result.output;
}

}  // namespace dart

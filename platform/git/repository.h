#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/impact/impact.h"

namespace dart {

// The git repository that a project is in. Nothing here changes a branch, the index or a file.
class Repository {
 public:
  // None if git is not installed, or the folder is in no repository.
  static std::optional<Repository> around(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& top() const { return top_; }
  // The folder with git's own files, which all work trees share.
  [[nodiscard]] const std::filesystem::path& own_folder() const { return own_folder_; }

  [[nodiscard]] std::optional<std::string> commit_of(const std::string& revision) const;
  // The commit and those before it, the newest first, as far back as a map is worth looking for.
  [[nodiscard]] std::vector<std::string> history_of(const std::string& commit) const;
  // A commit with the tracked files as they are now: HEAD, or else one that no branch has.
  [[nodiscard]] std::optional<std::string> commit_of_work_tree() const;

  // Without `to`, against the work tree.
  [[nodiscard]] std::vector<std::string> changed_paths(const std::string& from, const std::string& to) const;
  [[nodiscard]] std::vector<Edit> edits(const std::string& path, const std::string& from,
                                        const std::string& to) const;

 private:
  [[nodiscard]] std::string diff(std::vector<std::string> options, const std::string& from,
                                 const std::string& to, const std::string& path) const;

  std::filesystem::path top_;
  std::filesystem::path own_folder_;
};

}  // namespace dart

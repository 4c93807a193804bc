#pragma once

#include <filesystem>
#include <string>

#include "platform/process/scratch_folder.h"

namespace dart {

// A temporary checkout of another commit of the repository that the current folder is in, with its
// submodules.
class Worktree {
 public:
  // A branch is taken from `origin`. A revision that the clone lacks, as CI's shallow ones do, is fetched.
  explicit Worktree(const std::string& revision);
  ~Worktree();
  Worktree(const Worktree&) = delete;
  Worktree& operator=(const Worktree&) = delete;

  // The root of the usual checkout.
  [[nodiscard]] const std::filesystem::path& original() const { return original_; }
  // Where a path of the usual checkout is in this one. Any other stays as it is.
  [[nodiscard]] std::filesystem::path counterpart(const std::filesystem::path& path) const;

 private:
  std::filesystem::path original_;
  ScratchFolder scratch_;
  std::filesystem::path root_;
};

}  // namespace dart

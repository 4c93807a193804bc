#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "platform/sandbox/policy.h"

namespace dart {

// What both sandboxes show: the system's folders and the policy's. Every path exists and is canonical, and
// none lies inside another that already grants as much.
struct FolderGrants {
  explicit FolderGrants(const SandboxPolicy& policy);

  std::vector<std::filesystem::path> readable;
  std::vector<std::filesystem::path> writable;
  // The symbolic links, with their targets, that lead to those paths from outside them.
  std::map<std::filesystem::path, std::filesystem::path> links;
};

// Whether `path` is one of `folders` or lies in one. It compares names only.
bool is_within(const std::filesystem::path& path, const std::vector<std::filesystem::path>& folders);

}  // namespace dart

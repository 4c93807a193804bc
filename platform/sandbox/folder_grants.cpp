#include "platform/sandbox/folder_grants.h"

#include <algorithm>
#include <array>
#include <set>

#include "engine/support/error.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

// Not all of /var/lib: it holds the homes of services, Jenkins among them.
constexpr std::array system_folders{"/bin",
                                    "/etc",
                                    "/gnu/store",
                                    "/lib",
                                    "/lib32",
                                    "/lib64",
                                    "/libx32",
                                    "/nix/store",
                                    "/opt",
                                    "/run/current-system",
                                    "/run/opengl-driver",
                                    "/sbin",
                                    "/snap",
                                    "/sys",
                                    "/usr",
                                    "/var/cache/fontconfig",
                                    "/var/lib/aspell",
                                    "/var/lib/dbus",
                                    "/var/lib/dictionaries-common",
                                    "/var/lib/ghostscript",
                                    "/var/lib/ispell",
                                    "/var/lib/texmf",
                                    "/var/lib/xkb"};

void note_links(const fs::path& path, std::map<fs::path, fs::path>& links) {
  fs::path folder;
  for (const fs::path& name : absolute(path)) {
    const fs::path entry = folder / name;
    if (is_symlink(entry) && links.emplace(entry, read_symlink(entry)).second) {
      note_links(folder / links.at(entry), links);
    }
    folder = canonical(entry);
  }
}

std::vector<fs::path> outermost_of(const std::vector<fs::path>& paths, std::map<fs::path, fs::path>& links) {
  std::set<fs::path> parents_first;
  for (const fs::path& path : paths) {
    std::error_code unreachable;
    if (!exists(path, unreachable)) continue;
    parents_first.insert(canonical(path));
    note_links(path, links);
  }
  std::vector<fs::path> outermost;
  for (const fs::path& path : parents_first) {
    if (!is_within(path, outermost)) outermost.push_back(path);
  }
  return outermost;
}

}  // namespace

FolderGrants::FolderGrants(const SandboxPolicy& policy) {
  for (const fs::path& folder : policy.writable) {
    std::error_code unreachable;
    if (exists(folder, unreachable)) continue;
    throw Error(
        "the application may write to {}, which does not exist: create it, or take it out of "
        "application.allow.folders",
        folder.string());
  }
  writable = outermost_of(policy.writable, links);

  std::vector<fs::path> shown(system_folders.begin(), system_folders.end());
  shown.insert(shown.end(), policy.readable.begin(), policy.readable.end());
  readable = outermost_of(shown, links);
  std::erase_if(readable, [&](const fs::path& path) { return is_within(path, writable); });
  std::erase_if(links, [&](const auto& link) {
    return is_within(link.first, readable) || is_within(link.first, writable);
  });
}

bool is_within(const fs::path& path, const std::vector<fs::path>& folders) {
  return std::ranges::any_of(folders, [&](const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
  });
}

}  // namespace dart

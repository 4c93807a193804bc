#include "platform/process/remove_tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>

namespace dart {
namespace {

// Works from descriptors, since a whole path can be longer than the kernel accepts.
bool remove_entry(int parent, const char* name) {
  if (unlinkat(parent, name, 0) == 0 || errno == ENOENT) return true;
  fchmodat(parent, name, S_IRWXU, AT_SYMLINK_NOFOLLOW);
  if (DIR* folder = fdopendir(openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC))) {
    while (const dirent* entry = readdir(folder)) {
      const std::string_view entry_name = entry->d_name;
      if (entry_name != "." && entry_name != "..") remove_entry(dirfd(folder), entry->d_name);
    }
    closedir(folder);
  }
  return unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno == ENOENT;
}

}  // namespace

bool remove_tree(const std::filesystem::path& path) { return remove_entry(AT_FDCWD, path.c_str()); }

}  // namespace dart

#include "engine/support/folder_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>

#include "engine/support/error.h"

namespace dart {

FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  // A file system without locks fails otherwise, and is used without one.
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(descriptor_);
    throw Error("another dart-ci is writing to {}: wait for it, or choose another folder", folder.string());
  }
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace dart

// A file that the project has gained since the recording can be opened in the working directory, but is not
// listed there.
#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string>

#include "platform/probe/interpose.h"
#include "platform/probe/link.h"

namespace {

bool is_unlisted(DIR* directory, const char* name) {
  const std::uint64_t work_inode = dart::probe::board().work_inode;
  if (work_inode == 0 || *name == '.') return false;
  const int saved_errno = errno;
  struct stat status{};
  const bool result =
      REAL(fstat)(dirfd(directory), &status) == 0 && status.st_ino == work_inode &&
      access((std::string(dart::probe::link_address(dart::protocol::unlisted_directory).sun_path) + name)
                 .c_str(),
             F_OK) == 0;
  errno = saved_errno;
  return result;
}

template <typename Entry>
Entry* read_listed_entry(DIR* directory, Entry* (*read_entry)(DIR*)) {
  Entry* entry = read_entry(directory);
  while (entry != nullptr && is_unlisted(directory, entry->d_name)) entry = read_entry(directory);
  return entry;
}

}  // namespace

INTERPOSED dirent* readdir(DIR* directory) { return read_listed_entry(directory, REAL(readdir)); }
INTERPOSED dirent64* readdir64(DIR* directory) { return read_listed_entry(directory, REAL(readdir64)); }

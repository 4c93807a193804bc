// Stands between the example's driver and the C library, with the one fault that FAULT names.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string_view>

// NOLINTBEGIN(readability-identifier-naming): the linker's --wrap sets these names.
extern "C" {
int __real_open(const char*, int, ...);
ssize_t __real_read(int, void*, size_t);
ssize_t __real_write(int, const void*, size_t);
off_t __real_lseek(int, off_t, int);
int __real_truncate(const char*, off_t);
int __real_unlink(const char*);
int __real_rmdir(const char*);
int __real_rename(const char*, const char*);
int __real_mkdir(const char*, mode_t);
}

namespace {

bool has(std::string_view fault) {
  const char* chosen = std::getenv("FAULT");
  return chosen != nullptr && chosen == fault;
}

int fail(int error) {
  errno = error;
  return -1;
}

struct stat status_of(int descriptor) {
  struct stat status{};
  fstat(descriptor, &status);
  return status;
}

int last_opened = -1;

}  // namespace

extern "C" {

int __wrap_open(const char* path, int flags, mode_t mode) {
  const bool appends = (flags & O_APPEND) != 0;
  if (has("open-ignores-excl")) flags &= ~O_EXCL;
  if (has("open-ignores-trunc")) flags &= ~O_TRUNC;
  if (has("open-ignores-append") || has("append-seeks-only-once")) flags &= ~O_APPEND;
  if (has("open-truncates-for-writing") && (flags & O_ACCMODE) == O_WRONLY && !appends) flags |= O_TRUNC;
  if (has("open-lets-readers-write") && (flags & O_ACCMODE) == O_RDONLY) flags |= O_RDWR;
  if (has("open-always-creates")) flags |= O_CREAT;
  last_opened = __real_open(path, flags, mode);
  if (has("append-seeks-only-once") && appends && last_opened >= 0) __real_lseek(last_opened, 0, SEEK_END);
  return last_opened;
}

ssize_t __wrap_read(int descriptor, void* bytes, size_t size) {
  if (has("read-does-not-advance"))
    return pread(descriptor, bytes, size, __real_lseek(descriptor, 0, SEEK_CUR));
  const ssize_t count = __real_read(descriptor, bytes, size);
  return has("read-fails-at-the-end") && count == 0 ? fail(EIO) : count;
}

ssize_t __wrap_write(int descriptor, const void* bytes, size_t size) {
  const off_t offset = __real_lseek(descriptor, 0, SEEK_CUR);
  if (has("write-does-not-advance")) return pwrite(descriptor, bytes, size, offset);
  if (has("write-leaves-no-hole") && offset > status_of(descriptor).st_size)
    __real_lseek(descriptor, 0, SEEK_END);
  return __real_write(descriptor, bytes, size);
}

off_t __wrap_lseek(int descriptor, off_t by, int whence) {
  if (has("seek-from-end-is-off-by-one") && whence == SEEK_END && by < 0) ++by;
  const off_t offset = __real_lseek(descriptor, by, whence);
  return has("seek-before-start-succeeds") && offset < 0 ? __real_lseek(descriptor, 0, SEEK_SET) : offset;
}

int __wrap_truncate(const char* path, off_t size) {
  std::error_code no_file;
  const bool grows = std::filesystem::file_size(path, no_file) < static_cast<std::uintmax_t>(size);
  return has("truncate-cannot-grow") && grows ? 0 : __real_truncate(path, size);
}

int __wrap_unlink(const char* path) {
  struct stat named{};
  const bool is_open = stat(path, &named) == 0 && named.st_ino == status_of(last_opened).st_ino;
  if (has("unlink-refuses-open-files") && is_open) return fail(EBUSY);
  return has("unlink-removes-empty-folders") && __real_rmdir(path) == 0 ? 0 : __real_unlink(path);
}

int __wrap_rmdir(const char* path) {
  if (has("rmdir-removes-contents")) __real_unlink((std::filesystem::path(path) / "x").c_str());
  return __real_rmdir(path);
}

int __wrap_rename(const char* from, const char* to) {
  const bool onto_itself = std::string_view(from) == to;
  if (has("rename-onto-itself-removes") && onto_itself && __real_unlink(from) == 0) return 0;
  if (has("rename-does-not-replace") && !onto_itself)
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE);
  return __real_rename(from, to);
}

int __wrap_mkdir(const char* path, mode_t mode) {
  return has("mkdir-accepts-a-folder") && std::filesystem::is_directory(path) ? 0 : __real_mkdir(path, mode);
}
}
// NOLINTEND(readability-identifier-naming)

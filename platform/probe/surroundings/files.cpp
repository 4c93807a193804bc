// Files written during the run carry the application's time, and none is forced to disk.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <sched.h>
#include <algorithm>
#include <span>
#include "platform/probe/interpose.h"
#include "platform/probe/link.h"
#include "platform/probe/process.h"
#include "platform/probe/time/clock.h"

namespace dart::probe {
namespace {

using namespace std::chrono_literals;

// The kernel stamps files from a coarse clock, so a second write within its tick would look like no change.
void wait_for_next_tick(Nanoseconds real_time) {
  for (timespec coarse{}; REAL(clock_gettime)(CLOCK_REALTIME_COARSE, &coarse) == 0;) {
    if (const Nanoseconds ahead = real_time - to_duration(coarse); ahead < 0s || ahead > 20ms) return;
    sched_yield();
  }
}

// Each write that the application can observe gets a later time, as on a real clock.
Nanoseconds get_write_time(Nanoseconds real_time, std::int64_t size, bool is_by_name) {
  protocol::Board& run = board();
  if (is_by_name) wait_for_next_tick(real_time);
  const auto versions = std::span(run.file_versions)
                            .first(std::min<std::size_t>(run.file_version_count, run.file_versions.size()));
  for (const protocol::FileVersion& version : versions) {
    if (version.real_time == real_time.count() && version.size == size)
      return Nanoseconds(version.application_time);
  }
  timespec present{};
  read_clock(CLOCK_REALTIME, &present, nullptr);
  const Nanoseconds time = std::max(
      to_duration(present), Nanoseconds(versions.empty() ? 0 : versions.back().application_time) + 1us);
  if (const std::uint32_t index = run.file_version_count++; index < run.file_versions.size())
    run.file_versions[index] = {real_time.count(), size, time.count()};
  return time;
}

struct FileStatus {
  std::uint64_t inode;
  mode_t mode;
  std::int64_t size;
  timespec modified;
  bool is_by_name;
};

// A file that is restored after a test gets other new times, which the application must not take for a
// change.
template <typename Time>
void hide_real_times(const FileStatus& file, std::initializer_list<Time*> times) {
  const protocol::Board& run = board();
  if (is_bystander()) return;
  const bool is_of_project = std::ranges::contains(std::span(run.project_files).first(run.project_file_count),
                                                   protocol::FileIdentity{file.inode, file.modified.tv_sec});
  const bool is_written = S_ISREG(file.mode) && run.date != 0 && !is_of_project &&
                          to_duration(file.modified).count() > run.furnished_time;
  const timespec replacement =
      is_written ? to_timespec(get_write_time(to_duration(file.modified), file.size, file.is_by_name))
                 : timespec{.tv_sec = run.date != 0 ? run.date : run.launched};
  for (Time* time : times) {
    if (time->tv_sec < run.launched && !is_of_project) continue;
    time->tv_sec = replacement.tv_sec;
    time->tv_nsec = replacement.tv_nsec;
  }
}

template <typename Status>
int with_hidden_times(int result, Status* status, bool is_by_name = true) {
  if (result != 0) return result;
  hide_real_times({status->st_ino, status->st_mode, status->st_size, status->st_mtim, is_by_name},
                  {&status->st_atim, &status->st_mtim, &status->st_ctim});
  return 0;
}

}  // namespace

INTERPOSED int stat(const char* path, struct stat* status) noexcept {
  return with_hidden_times(REAL(stat)(path, status), status);
}

INTERPOSED int stat64(const char* path, struct stat64* status) noexcept {
  return with_hidden_times(REAL(stat64)(path, status), status);
}

INTERPOSED int lstat(const char* path, struct stat* status) noexcept {
  return with_hidden_times(REAL(lstat)(path, status), status);
}

INTERPOSED int lstat64(const char* path, struct stat64* status) noexcept {
  return with_hidden_times(REAL(lstat64)(path, status), status);
}

INTERPOSED int fstat(int descriptor, struct stat* status) noexcept {
  return with_hidden_times(REAL(fstat)(descriptor, status), status, false);
}

INTERPOSED int fstat64(int descriptor, struct stat64* status) noexcept {
  return with_hidden_times(REAL(fstat64)(descriptor, status), status, false);
}

INTERPOSED int fstatat(int folder, const char* path, struct stat* status, int flags) noexcept {
  return with_hidden_times(REAL(fstatat)(folder, path, status, flags), status);
}

INTERPOSED int fstatat64(int folder, const char* path, struct stat64* status, int flags) noexcept {
  return with_hidden_times(REAL(fstatat64)(folder, path, status, flags), status);
}

// What a program calls if it was built against glibc 2.32 or earlier. With 64 bits there is one layout.
// NOLINTBEGIN(readability-identifier-naming): glibc's own names
#define INTERPOSE_VERSIONED_STAT(suffix)                                                                   \
  INTERPOSED int __xstat##suffix(int /*version*/, const char* path, struct stat* status) {                 \
    return stat(path, status);                                                                             \
  }                                                                                                        \
  INTERPOSED int __lxstat##suffix(int /*version*/, const char* path, struct stat* status) {                \
    return lstat(path, status);                                                                            \
  }                                                                                                        \
  INTERPOSED int __fxstat##suffix(int /*version*/, int descriptor, struct stat* status) {                  \
    return fstat(descriptor, status);                                                                      \
  }                                                                                                        \
  INTERPOSED int __fxstatat##suffix(int /*version*/, int directory, const char* path, struct stat* status, \
                                    int flags) {                                                           \
    return fstatat(directory, path, status, flags);                                                        \
  }

INTERPOSE_VERSIONED_STAT()
INTERPOSE_VERSIONED_STAT(64)
// NOLINTEND(readability-identifier-naming)

INTERPOSED int statx(int folder, const char* path, int flags, unsigned mask, struct statx* status) noexcept {
  const int result =
      REAL(statx)(folder, path, flags, mask | STATX_TYPE | STATX_INO | STATX_MTIME | STATX_SIZE, status);
  if (result != 0) return result;
  hide_real_times({status->stx_ino,
                   status->stx_mode,
                   static_cast<std::int64_t>(status->stx_size),
                   {status->stx_mtime.tv_sec, status->stx_mtime.tv_nsec},
                   (flags & AT_EMPTY_PATH) == 0},
                  {&status->stx_atime, &status->stx_btime, &status->stx_ctime, &status->stx_mtime});
  return 0;
}

INTERPOSED int fsync(int descriptor) { return fcntl(descriptor, F_GETFD) < 0 ? -1 : 0; }

INTERPOSED int fdatasync(int descriptor) { return fsync(descriptor); }

}  // namespace dart::probe

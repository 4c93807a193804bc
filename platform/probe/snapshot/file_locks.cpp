#include "platform/probe/snapshot/file_locks.h"

#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <ranges>
#include <string>

#include "platform/probe/interpose.h"
#include "platform/probe/proc_files.h"
#include "platform/probe/snapshot/descriptors.h"

namespace dart::probe {
namespace {

constinit std::atomic<bool> has_used_locks = false;
// By descriptor: whether a snapshot has the same open file description.
constinit std::array<std::atomic<bool>, 1024> is_shared_description{};

void unshare_description(int descriptor) {
  if (descriptor < 0 || descriptor >= std::ssize(is_shared_description) ||
      !is_shared_description[descriptor].exchange(false))
    return;
  const int reopened = open(("/proc/self/fd/" + std::to_string(descriptor)).c_str(),
                            (fcntl(descriptor, F_GETFL) & O_ACCMODE) | O_CLOEXEC | O_NONBLOCK);
  if (reopened < 0) return;
  lseek(reopened, lseek(descriptor, 0, SEEK_CUR), SEEK_SET);
  replace_descriptor(descriptor, reopened);
}

}  // namespace

void FileLocks::release(int descriptor) {
  if (descriptor < std::ssize(is_shared_description)) is_shared_description[descriptor] = true;
  if (!has_used_locks) return;
  std::array<char, 4096> buffer;
  for (const auto part :
       std::views::split(read_proc_file(buffer, "/proc/self/fdinfo/%d", descriptor), '\n')) {
    // As in "lock: 1: POSIX  ADVISORY  WRITE 42 00:1f:123 0 EOF".
    std::array<std::array<char, 24>, 4> words{};
    auto& [kind, access, first, last] = words;
    if (std::sscanf(std::string(std::string_view(part)).c_str(), "lock: %*s %23s %*s %23s %*s %*s %23s %23s",
                    kind.data(), access.data(), first.data(), last.data()) != std::ssize(words))
      continue;
    const off_t start = std::atoll(first.data());
    const Lock lock{descriptor,
                    kind[0] == 'F'   ? Kind::flock
                    : kind[0] == 'O' ? Kind::open_file
                                     : Kind::process,
                    {.l_type = static_cast<short>(access[0] == 'W' ? F_WRLCK : F_RDLCK),
                     .l_whence = SEEK_SET,
                     .l_start = start,
                     .l_len = last[0] == 'E' ? 0 : std::atoll(last.data()) - start + 1}};
    apply(locks_.emplace_back(lock), F_UNLCK);
  }
}

void FileLocks::reacquire() {
  // Closing any descriptor of a file releases the process's locks on it, so this comes first.
  for (const Lock& lock : locks_) {
    if (lock.kind != Kind::process) unshare_description(lock.descriptor);
  }
  for (const Lock& lock : locks_) apply(lock, lock.range.l_type);
  locks_.clear();
}

void FileLocks::apply(const Lock& lock, short type) {
  struct flock range = lock.range;
  range.l_type = type;
  if (lock.kind == Kind::flock) {
    REAL(flock)(lock.descriptor, (type == F_UNLCK ? LOCK_UN : type == F_WRLCK ? LOCK_EX : LOCK_SH) | LOCK_NB);
  } else {
    REAL(fcntl)(lock.descriptor, lock.kind == Kind::process ? F_SETLK : F_OFD_SETLK, &range);
  }
}

}  // namespace dart::probe

using namespace dart::probe;

INTERPOSED int fcntl(int descriptor, int command, ...) {
  va_list arguments;
  va_start(arguments, command);
  void* argument = va_arg(arguments, void*);
  va_end(arguments);
  const bool locks_description = command == F_OFD_SETLK || command == F_OFD_SETLKW;
  if (locks_description || command == F_SETLK || command == F_SETLKW) has_used_locks = true;
  if (locks_description) unshare_description(descriptor);
  return REAL(fcntl)(descriptor, command, argument);
}

INTERPOSED int fcntl64(int descriptor, int command, ...) __attribute__((alias("fcntl")));

INTERPOSED int flock(int descriptor, int operation) noexcept {
  has_used_locks = true;
  unshare_description(descriptor);
  return REAL(flock)(descriptor, operation);
}

INTERPOSED int lockf(int descriptor, int command, off_t length) {
  has_used_locks = true;
  return REAL(lockf)(descriptor, command, length);
}

INTERPOSED int lockf64(int descriptor, int command, off64_t length) {
  return lockf(descriptor, command, length);
}

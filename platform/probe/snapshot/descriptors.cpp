#include "platform/probe/snapshot/descriptors.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/timerfd.h>

#include <cinttypes>
#include <climits>
#include <cstdio>

#include <algorithm>
#include "platform/probe/discard_input.h"
#include "platform/probe/idle/connections.h"
#include "platform/probe/interpose.h"
#include "platform/probe/proc_files.h"
#include "platform/probe/rewind/vault.h"
#include "platform/probe/snapshot/file_watches.h"
#include "platform/probe/snapshot/shared_memory.h"

namespace dart::probe {
namespace {

constexpr off_t largest_unnamed_file = 8 << 20;

bool is_readable(int descriptor) {
  pollfd query{.fd = descriptor, .events = POLLIN};
  return REAL(poll)(&query, 1, 0) > 0 && (query.revents & POLLIN) != 0;
}

std::uint64_t take_count(int counter) {
  std::uint64_t total = 0;
  for (eventfd_t count = 0; is_readable(counter) && eventfd_read(counter, &count) == 0;) total += count;
  return total;
}

int access_mode(int descriptor) { return fcntl(descriptor, F_GETFL) & O_ACCMODE; }

}  // namespace

void replace_descriptor(int descriptor, int replacement) {
  fcntl(replacement, F_SETFL, fcntl(descriptor, F_GETFL));
  dup3(replacement, descriptor, (fcntl(descriptor, F_GETFD) & FD_CLOEXEC) != 0 ? O_CLOEXEC : 0);
  close(replacement);
}

std::string_view SharedDescriptors::save(int session_socket) {
  std::string_view obstacle;
  const int folder = open_proc_file("/proc/self/fd");
  for_each_numbered_entry(folder, [&](int descriptor) {
    if (obstacle.empty() && descriptor != folder && descriptor != session_socket &&
        descriptor < vault::first_descriptor) {
      obstacle =
          descriptor < vault::first_descriptor / 2 ? save_one(descriptor) : "it has too many files open";
    }
  });
  close(folder);
  return obstacle;
}

std::string_view SharedDescriptors::save_one(int descriptor) {
  struct stat status{};
  REAL(fstat)(descriptor, &status);
  if (S_ISSOCK(status.st_mode)) return save_socket(descriptor);
  if (S_ISFIFO(status.st_mode)) return access_mode(descriptor) == O_WRONLY ? "" : save_queue(descriptor);
  if (S_ISCHR(status.st_mode)) return isatty(descriptor) != 0 ? "it has a terminal open" : "";
  std::array<char, PATH_MAX> target;
  const ssize_t size =
      readlink(("/proc/self/fd/" + std::to_string(descriptor)).c_str(), target.data(), target.size());
  const std::string_view path(target.data(), std::max<ssize_t>(size, 0));
  if (path.starts_with("anon_inode:")) return save_anonymous(descriptor, path);
  locks_.release(descriptor);
  return save_file(descriptor, path, status.st_nlink > 0, status.st_size);
}

std::string_view SharedDescriptors::save_file(int descriptor, std::string_view path, bool has_name,
                                              off_t size) {
  File& file = files_.emplace_back(File{descriptor, lseek(descriptor, 0, SEEK_CUR), std::string(path)});
  if (has_name) return {};
  file.path.clear();
  const bool is_sealed = (std::max(fcntl(descriptor, F_GET_SEALS), 0) & F_SEAL_WRITE) != 0;
  if (access_mode(descriptor) == O_RDONLY || is_sealed) return {};
  if (size > largest_unnamed_file) return "it has a large deleted file open";
  file.content.emplace(size, '\0');
  return pread(descriptor, file.content->data(), size, 0) == size ? "" : "it has a deleted file open";
}

std::string_view SharedDescriptors::save_queue(int descriptor) {
  int waiting = 0;
  if (ioctl(descriptor, FIONREAD, &waiting) == 0 && waiting > 0) return "a pipe or socket holds unread data";
  queues_.push_back(descriptor);
  return {};
}

std::string_view SharedDescriptors::save_socket(int descriptor) {
  sockaddr_storage peer{};
  socklen_t size = sizeof peer;
  const bool connected = getpeername(descriptor, reinterpret_cast<sockaddr*>(&peer), &size) == 0;
  // The ends of a socket pair have no name.
  const bool has_other_party = connected && size > sizeof(sa_family_t) && peer.ss_family != AF_NETLINK;
  ucred other{};
  size = sizeof other;
  const bool is_to_itself =
      getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &other, &size) == 0 && other.pid == getpid();
  if (has_other_party && !is_to_itself && !is_display_connection(descriptor))
    return "it is connected to a bus or a service";
  return save_queue(descriptor);
}

std::string_view SharedDescriptors::save_anonymous(int descriptor, std::string_view kind) {
  if (kind.ends_with("[eventfd]")) {
    counters_.push_back({descriptor, take_count(descriptor)});
    if (counters_.back().count != 0) eventfd_write(descriptor, counters_.back().count);
  } else if (kind.ends_with("inotify")) {
    watchers_.push_back(descriptor);
  } else if (kind.ends_with("[eventpoll]")) {
    epoll_sets_.push_back(descriptor);
    FILE* info = std::fopen(("/proc/self/fdinfo/" + std::to_string(descriptor)).c_str(), "re");
    if (info == nullptr) return "an epoll set cannot be read";
    for (std::array<char, 256> line; std::fgets(line.data(), line.size(), info) != nullptr;) {
      Interest interest{.set = descriptor};
      // NOLINTNEXTLINE(cert-err34-c): the kernel wrote these numbers
      if (std::sscanf(line.data(), "tfd: %d events: %" SCNx32 " data: %" SCNx64, &interest.descriptor,
                      &interest.events, &interest.data) == 3) {
        interests_.push_back(interest);
      }
    }
    std::fclose(info);
  } else if (itimerspec timer{}; kind.ends_with("[timerfd]") && timerfd_gettime(descriptor, &timer) == 0) {
    timers_.push_back({descriptor, timer});
  } else if (!kind.ends_with("[signalfd]") && !kind.ends_with("[pidfd]")) {
    return "it has a kernel object that cannot be copied";
  }
  return {};
}

void SharedDescriptors::make_private() {
  reacquire_locks();
  for (const int set : epoll_sets_) replace_descriptor(set, epoll_create1(0));
  for (const Interest& interest : interests_) {
    epoll_event event{.events = interest.events, .data = {.u64 = interest.data}};
    epoll_ctl(interest.set, EPOLL_CTL_ADD, interest.descriptor, &event);
  }
}

bool SharedDescriptors::restore_file(const File& file, bool files_were_put_back) {
  struct stat status{};
  if (files_were_put_back && !file.path.empty() && REAL(fstat)(file.descriptor, &status) == 0) {
    struct stat named{};
    const bool is_replaced =
        REAL(stat)(file.path.c_str(), &named) == 0 ? named.st_ino != status.st_ino : status.st_nlink == 0;
    if (is_replaced) {
      const int reopened = open(file.path.c_str(), access_mode(file.descriptor) | O_CLOEXEC);
      if (reopened < 0) return false;
      remap_shared_file(file.descriptor, reopened);
      replace_descriptor(file.descriptor, reopened);
    }
  }
  if (const auto& content = file.content;
      content && (ftruncate(file.descriptor, std::ssize(*content)) != 0 ||
                  pwrite(file.descriptor, content->data(), content->size(), 0) != std::ssize(*content)))
    return false;
  return file.offset < 0 || lseek(file.descriptor, file.offset, SEEK_SET) == file.offset;
}

bool SharedDescriptors::restore(bool files_were_put_back) const {
  if (!std::ranges::all_of(files_, [&](const File& file) { return restore_file(file, files_were_put_back); }))
    return false;
  for (const int queue : queues_) discard_input(queue);
  for (const auto& [descriptor, count] : counters_) {
    take_count(descriptor);
    if (count != 0) eventfd_write(descriptor, count);
  }
  // Setting a timer also clears its expirations.
  for (const auto& [descriptor, remaining] : timers_) timerfd_settime(descriptor, 0, &remaining, nullptr);
  for (const int watcher : watchers_) restore_watches(watcher);
  return true;
}

}  // namespace dart::probe

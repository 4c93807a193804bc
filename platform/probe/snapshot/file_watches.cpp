// Making new inotify descriptors for each test would be slow. So the probe notes what is watched, and mends a
// descriptor only when a test has changed it.
#include "platform/probe/snapshot/file_watches.h"

#include <sys/inotify.h>
#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <string>

#include "platform/probe/discard_input.h"
#include "platform/probe/interpose.h"
#include "platform/probe/proc_files.h"
#include "platform/probe/snapshot/descriptors.h"

namespace dart::probe {
namespace {

struct Watch {
  std::string path;
  std::uint32_t mask = 0;
};
using Watches = std::map<int, Watch>;

constinit std::mutex mutex;

Watches& watches_of(int watcher) {
  static auto* const watchers = new std::map<int, Watches>;
  return (*watchers)[watcher];
}

// Watches that a test added do no harm: toolkits pass over events that they did not ask for.
bool is_intact(int watcher, const Watches& watches) {
  std::array<char, 16384> buffer;
  const std::string_view info = read_proc_file(buffer, "/proc/self/fdinfo/%d", watcher);
  return std::ranges::all_of(watches, [&](const auto& watch) {
    // A file that was put back is another file.
    struct stat file{};
    std::array<char, 64> line{};
    if (stat(watch.second.path.c_str(), &file) != 0) return true;
    std::snprintf(line.data(), line.size(), "inotify wd:%x ino:%lx ", watch.first, file.st_ino);
    return info.find(line.data()) != std::string_view::npos || info.size() == buffer.size();
  });
}

// The application knows its watches by number, and the kernel hands numbers out in order.
void rebuild(int watcher, Watches& watches) {
  const int fresh = inotify_init1(0);
  if (fresh < 0) return;
  int last = 0;
  std::erase_if(watches, [&](const auto& watch) {
    while (last >= 0 && last + 1 < watch.first) {
      last = REAL(inotify_add_watch)(fresh, "/dev/null", IN_DELETE_SELF);
      REAL(inotify_rm_watch)(fresh, last);
    }
    const int number = REAL(inotify_add_watch)(fresh, watch.second.path.c_str(), watch.second.mask);
    last = std::max(last, number);
    return number < 0;
  });
  replace_descriptor(watcher, fresh);
}

}  // namespace

void restore_watches(int watcher) {
  Watches& watches = watches_of(watcher);
  if (!watches.empty() && !is_intact(watcher, watches)) rebuild(watcher, watches);
  discard_input(watcher);
}

INTERPOSED int inotify_add_watch(int watcher, const char* path, std::uint32_t mask) noexcept {
  const int number = REAL(inotify_add_watch)(watcher, path, mask);
  const std::scoped_lock lock(mutex);
  if (number >= 0) watches_of(watcher)[number] = {path, mask};
  return number;
}

INTERPOSED int inotify_rm_watch(int watcher, int number) noexcept {
  const std::scoped_lock lock(mutex);
  watches_of(watcher).erase(number);
  return REAL(inotify_rm_watch)(watcher, number);
}

}  // namespace dart::probe

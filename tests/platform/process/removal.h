#pragma once

#include <poll.h>
#include <sys/inotify.h>

#include <array>
#include <filesystem>

#include "platform/process/descriptor.h"

namespace dart {

// Waits for another process to remove `path`.
inline bool gets_removed(const std::filesystem::path& path) {
  constexpr int patience_in_milliseconds = 20'000;
  const Descriptor changes(inotify_init1(IN_CLOEXEC));
  inotify_add_watch(changes.get(), path.parent_path().c_str(), IN_DELETE);
  while (exists(path)) {
    pollfd watched{changes.get(), POLLIN};
    std::array<char, 4096> events;
    if (poll(&watched, 1, patience_in_milliseconds) <= 0) return false;
    if (read(changes.get(), events.data(), events.size()) <= 0) return false;
  }
  return true;
}

}  // namespace dart

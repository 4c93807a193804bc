#pragma once

#include <sys/types.h>

#include <cstdint>
#include <ctime>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "platform/probe/snapshot/file_locks.h"

namespace dart::probe {

// What the application's descriptors hold in the kernel, which a copy shares with its original.
class SharedDescriptors {
 public:
  // Returns why one of them cannot be shared with a copy, or nothing.
  std::string_view save(int session_socket);

  // In a copy: replaces those that cannot be put back afterwards with ones of its own.
  void make_private();
  // In the process that goes on from the snapshot, before the application runs.
  void reacquire_locks() { locks_.reacquire(); }

  // In the original: undoes what the copy did to the rest. False if a file could not be restored.
  [[nodiscard]] bool restore(bool files_were_put_back) const;

 private:
  struct File {
    int descriptor = -1;
    off_t offset = 0;
    std::string path;
    std::optional<std::string> content;  // of one that has no name, which dart-ci cannot put back
  };
  struct Counter {
    int descriptor = -1;
    std::uint64_t count = 0;
  };
  struct Timer {
    int descriptor = -1;
    itimerspec remaining{};
  };

  struct Interest {
    int set = -1;
    int descriptor = -1;
    std::uint32_t events = 0;
    std::uint64_t data = 0;
  };

  std::string_view save_one(int descriptor);
  std::string_view save_file(int descriptor, std::string_view path, bool has_name, off_t size);
  std::string_view save_queue(int descriptor);
  std::string_view save_socket(int descriptor);
  std::string_view save_anonymous(int descriptor, std::string_view kind);
  static bool restore_file(const File& file, bool files_were_put_back);

  FileLocks locks_;
  std::vector<File> files_;
  std::vector<int> queues_;  // sockets and pipes, all empty
  std::vector<Counter> counters_;
  std::vector<Timer> timers_;
  std::vector<int> epoll_sets_;
  std::vector<Interest> interests_;
  std::vector<int> watchers_;  // inotify
};

// Puts `replacement` in the place of `descriptor`, with that one's flags, and closes it.
void replace_descriptor(int descriptor, int replacement);

}  // namespace dart::probe

#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "platform/process/descriptor.h"

namespace dart {

// Follows what happens to the files in some folders, and can undo it. The kernel says which files were
// touched, so a step that touches none costs one system call.
class FileJournal {
 public:
  struct Touch {
    std::filesystem::path file;
    bool removed = false;
  };

  // The folders must be empty.
  explicit FileJournal(const std::vector<std::filesystem::path>& folders);

  // The regular files written or removed since the last call. Nothing may be writing.
  std::vector<Touch> catch_up();

  // A moment that `roll_back` can return to. Zero is the beginning.
  [[nodiscard]] std::size_t mark() const { return undo_.size(); }

  // Returns whether anything had to be put back.
  bool roll_back(std::size_t mark);

 private:
  struct Entry {
    std::filesystem::file_status status;
    std::string content;                         // or a link's target
    std::filesystem::file_time_type write_time;  // of a regular file
  };
  struct Undo {
    std::filesystem::path path;
    std::optional<Entry> before;
  };

  std::set<std::filesystem::path> take_touched_paths();
  void look_at(const std::filesystem::path& path, std::vector<Touch>& touches);
  void forget(const std::filesystem::path& path, std::vector<Touch>& touches);
  void watch(const std::filesystem::path& folder);
  void put_back(const Undo& undo);

  Descriptor watcher_;
  std::unordered_map<int, std::filesystem::path> watched_;
  std::map<std::filesystem::path, Entry> entries_;
  std::vector<Undo> undo_;
};

}  // namespace dart

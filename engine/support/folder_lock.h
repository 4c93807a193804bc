#pragma once

#include <filesystem>

namespace dart {

// Keeps other dart-ci processes out of a folder, for as long as it or its process lasts. It makes no file.
class FolderLock {
 public:
  // Throws if another process has the lock.
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace dart

#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace dart {

// TMPDIR is ignored: its length shows in the application's widgets, and it must leave room for socket names.
inline constexpr std::string_view scratch_pattern = "/tmp/dart-ci-XXXXXX";

// A private folder that goes away with this object or with this process, however it ends.
class ScratchFolder {
 public:
  // The pattern is absolute, and ends in XXXXXX.
  explicit ScratchFolder(const std::filesystem::path& pattern = scratch_pattern);
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  struct Janitor;

  std::filesystem::path path_;
  std::unique_ptr<Janitor> janitor_;
};

}  // namespace dart

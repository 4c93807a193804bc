#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "platform/coverage/counter_map.h"
#include "platform/coverage/notes.h"

namespace dart {

// Finds the compiler's notes and the source files, which may have moved since they were compiled.
class BuildTree {
 public:
  // The folder must be canonical.
  explicit BuildTree(std::optional<std::filesystem::path> folder);

  // Throws unless it finds the notes of the very compilation that made the object.
  Notes notes_of(const CountedObject& object);

  // The notes files in the folder that `notes_of` has not returned: code that was never loaded.
  [[nodiscard]] std::vector<std::filesystem::path> other_notes_files() const;

  // Where a source file is now, canonical. It may have moved along with the notes found so far.
  [[nodiscard]] std::optional<std::filesystem::path> find_source(
      const std::filesystem::path& compiled_as) const;

 private:
  std::optional<std::filesystem::path> folder_;
  std::set<std::filesystem::path> former_folders_;
  std::set<std::filesystem::path> used_notes_files_;
};

}  // namespace dart

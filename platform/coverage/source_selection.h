#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>

#include "platform/coverage/build_tree.h"
#include "platform/coverage/coverage_settings.h"
#include "platform/coverage/notes.h"

namespace dart {

// Whether a file belongs in the reports: no system header, not generated, and inside `sources` if there are
// any. All paths must be canonical.
bool is_reported(const std::filesystem::path& file, const CoverageSettings& settings);

// Cuts notes down to the reported files. Most of a C++ object's notes are about library headers, which lcov
// and gcovr would parse only to throw away.
class SourceSelection {
 public:
  SourceSelection(const CoverageSettings& settings, const BuildTree& build)
      : settings_(settings), build_(build) {}

  // Also renames each file to where it is now.
  void trim(Notes& notes);

 private:
  struct Source {
    std::string path;
    bool reported = false;
  };
  const Source& source_named(const std::string& name, const std::filesystem::path& directory);

  const CoverageSettings& settings_;
  const BuildTree& build_;
  std::unordered_map<std::string, Source> sources_;
};

}  // namespace dart

#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "engine/support/folder_lock.h"

namespace dart {

// The folder for a run's results. It may hold the user's files too, so it keeps a list of dart-ci's own.
class OutputFolder {
 public:
  // Each stage's results are made from those of the stage before.
  enum class Stage { rip, generate, execute, report };

  // Removes the old results of that stage and the later ones, so that none can pass for new. Throws if
  // another run is using the folder, or a file of the user's is in the way.
  OutputFolder(const std::filesystem::path& folder, Stage first);
  // Lists the files that were written, so that one which the user adds later is never taken for a result.
  ~OutputFolder();
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

 private:
  std::filesystem::path folder_;
  Stage first_;
  FolderLock lock_;
  std::set<std::string> kept_;
};

}  // namespace dart

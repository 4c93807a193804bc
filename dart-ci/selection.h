#pragma once

#include "dart-ci/project.h"
#include "engine/executor/executor.h"

namespace dart {

// Which of the baseline's tests a run is for.
struct Choice {
  Selection selection;
  Executor::Waves first;
  std::vector<std::string> notes;  // why any were left out
  bool untouched = false;          // as in the trace
};

// Those that --filter, --reduced and --changed all allow. Throws if a filter matches none.
Choice choose_tests(const StoredBaseline& stored, const Configuration& configuration, const Options& options);

}  // namespace dart

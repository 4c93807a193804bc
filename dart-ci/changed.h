#pragma once

#include "dart-ci/laboratory.h"
#include "dart-ci/project.h"
#include "engine/impact/impact.h"

// `run --changed`, and the maps from tests to functions that it needs. They are kept in git's own folder.
namespace dart {

// Only after a whole run that passed, of a coverage build in a repository. So whatever differs from a map's
// commit is all that can have gone wrong.
void keep_test_map(const Trace& trace, const Laboratory& laboratory, const CoverageConfiguration& coverage,
                   const Options& options);

struct TracedChanges {
  Impact impact;
  std::string since;
};

// Throws if the revision does not exist.
TracedChanges trace_changes(const StoredBaseline& stored, const Configuration& configuration,
                            const Options& options);

}  // namespace dart

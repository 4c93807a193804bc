#pragma once

#include <set>
#include "dart-ci/results.h"

namespace dart {

// Records, stores the baseline unless this is a shard, and saves the results.
Trace record_baseline(const Configuration& configuration, const Options& options, const Stopwatch& watch);

// What a baseline stores about the program and the project that it was recorded from.
struct RecordingOrigin {
  std::string program;
  std::set<std::string> project_entries;
};

// The file name of the program, and that of its script or module if the program is an interpreter.
std::string get_program_identity(const std::vector<std::string>& command);

// Stores the baseline that a whole recording gives, unless that tested nothing, and says so in its trace. It
// keeps the masks and approved failures of the baseline that it replaces.
void store_recording(Trace& trace, const OracleSettings& oracle, const RecordingOrigin& origin,
                     const Options& options);

}  // namespace dart

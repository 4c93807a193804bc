#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "engine/shards/shard_evidence.h"
#include "engine/suite/baseline.h"

namespace dart {

struct FinishedShard {
  std::filesystem::path folder;
  Trace trace;
  ShardEvidence evidence;
};

// Sorts them by number. Throws unless they are all the shards of one run, once each.
void check_shards(std::vector<FinishedShard>& shards);

struct MergedRun {
  Trace trace;                                               // without code coverage
  std::map<std::string, std::filesystem::path> screenshots;  // where each of the trace's is now
};

// Judges what the shards observed as one run would have. `baseline` is the one that they ran against, and
// empty if they recorded.
MergedRun merge_shards(const std::vector<FinishedShard>& shards, const Baseline& baseline);

}  // namespace dart

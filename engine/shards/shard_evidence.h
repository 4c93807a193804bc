#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "engine/guidance/guidance.h"
#include "engine/run/evidence.h"
#include "engine/settings.h"
#include "engine/shards/shard.h"
#include "engine/trace/trace.h"

namespace dart {

// What a shard knows of one source file of a coverage build.
struct ShardSource {
  std::string digest;                    // of its text
  std::map<std::uint32_t, int> lengths;  // of the shortest test that executed each line
};

// What merging needs of a shard besides its trace. Causes can be told only from all the tests, so a shard
// hands on what it observed, to be judged again.
struct ShardEvidence {
  Shard shard;
  std::string plan;            // a digest of the suite that was divided
  std::uint64_t left_out = 0;  // of the baseline's tests, by all shards
  OracleSettings oracle;
  bool remodelled = false;  // its GUI model is from this run, and not the baseline's

  Suite suite;  // with the recorded changes
  Observations first;
  Observations second;
  std::map<std::string, Difference> renamed;

  std::filesystem::path project;
  std::string tree;                            // git's name for the files of the commit, if there is one
  std::map<std::string, ShardSource> sources;  // by their paths in the trace

  // The job that merges does not read the configuration, which may name a build.
  std::string configuration_digest;
  std::string program;
  std::set<std::string> project_entries;
  std::vector<Expectation> expectations;
};

// `divided` is the suite of which the shard took its share.
ShardEvidence evidence_for_merge(Evidence evidence, Shard shard, const Suite& divided,
                                 const OracleSettings& oracle);

}  // namespace dart

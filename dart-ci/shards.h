#pragma once

#include "dart-ci/options.h"
#include "engine/shards/merge.h"

// The output folders of shards.
namespace dart {

// The folder that the configuration is in. It is not read: the job that merges has no build for it to name.
std::filesystem::path project_of(const Options& options);

// Writes shard.xml, once the trace has its code coverage.
void save_shard(ShardEvidence evidence, const Trace& trace, const Options& options);

// Each of `options.shard_folders` is a shard's, or holds shards' directories. Throws unless they are one
// whole run, of this commit and configuration.
std::vector<FinishedShard> load_shards(const Options& options);

// For a shard's command line that could not be parsed: removes its earlier shard.xml, which `merge` would
// take.
void remove_stale_shard(std::span<char*> arguments);

// Writes coverage.info and cobertura.xml as if every shard had been built in this project.
CodeCoverage merge_coverage(const std::vector<FinishedShard>& shards, const Options& options);

}  // namespace dart

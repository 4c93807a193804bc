#pragma once

#include <filesystem>
#include <string>

#include "engine/shards/shard_evidence.h"

// shard.xml, which lies beside a shard's trace.xml and leaves to that the faults and the times.
namespace dart {

std::string shard_document(const ShardEvidence& evidence);
ShardEvidence read_shard_document(const std::filesystem::path& file, const Trace& trace);

}  // namespace dart

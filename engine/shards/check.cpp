
#include <algorithm>
#include <format>

#include "engine/shards/merge.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart {
namespace {

auto oracle_of(const ShardEvidence& evidence) {
  const OracleSettings& oracle = evidence.oracle;
  return std::tie(oracle.record, oracle.compare, oracle.ignore, oracle.geometry, oracle.colours);
}

// Empty if they are of one run.
std::string mismatch_of(const FinishedShard& one, const FinishedShard& other) {
  const ShardEvidence& left = one.evidence;
  const ShardEvidence& right = other.evidence;
  if (left.shard.count != right.shard.count)
    return std::format("they are shards {} and {}", to_text(left.shard), to_text(right.shard));
  if (one.trace.application != other.trace.application)
    return std::format("they tested {} and {}", one.trace.application, other.trace.application);
  if (one.trace.recording != other.trace.recording) return "one recorded and one compared";
  if (one.trace.baseline != other.trace.baseline) return "they ran against different baselines";
  if (!left.tree.empty() && !right.tree.empty() && left.tree != right.tree)
    return "they ran in checkouts of different commits";
  for (const auto& [what, version] : one.trace.provenance) {
    const auto others = other.trace.provenance.find(what);
    if (others != other.trace.provenance.end() && others->second != version)
      return std::format("{} was {} in one and {} in the other", what, version, others->second);
  }
  if (oracle_of(left) != oracle_of(right)) return "their configurations differ under `oracle`";
  if (left.plan != right.plan && one.trace.recording) {
    return "they drew different suites, so their configurations differ under `tests`, or the application "
           "does not do the same twice and has to be recorded without --shard";
  }
  if (left.plan != right.plan) return "they were given different selections of the tests";
  if (left.configuration_digest != right.configuration_digest) return "their configuration files differ";
  if (one.trace.code.empty() != other.trace.code.empty() && one.trace.failure.empty() &&
      other.trace.failure.empty() && left.suite.size() > 1 && right.suite.size() > 1)
    return "only one of them has code coverage";
  for (const auto& [path, source] : left.sources) {
    const auto others = right.sources.find(path);
    if (others != right.sources.end() && others->second.digest != source.digest)
      return std::format("they were built from different versions of {}", path);
  }
  return {};
}

}  // namespace

void check_shards(std::vector<FinishedShard>& shards) {
  const auto number_of = [](const FinishedShard& shard) { return shard.evidence.shard.number; };
  std::ranges::stable_sort(shards, {}, number_of);
  for (const FinishedShard& shard : shards) {
    if (shard.trace.cancelled)
      throw Error("the shard in {} was cancelled: run it to its end", shard.folder.string());
  }
  for (const FinishedShard& shard : shards) {
    if (const std::string mismatch = mismatch_of(shards.front(), shard); !mismatch.empty()) {
      throw Error("the shards in {} and {} are not of one run: {}. Run them all again, in the same way",
                  shards.front().folder.string(), shard.folder.string(), mismatch);
    }
  }
  if (const auto twin = std::ranges::adjacent_find(shards, {}, number_of); twin != shards.end()) {
    throw Error("shard {} is in both {} and {}: give each shard once", to_text(twin->evidence.shard),
                twin->folder.string(), twin[1].folder.string());
  }
  const int count = shards.front().evidence.shard.count;
  std::vector<std::string> missing;
  for (int number = 1; number <= count; ++number) {
    if (!std::ranges::binary_search(shards, number, {}, number_of))
      missing.push_back(to_text({number, count}));
  }
  if (!missing.empty()) {
    throw Error("{} {} {} missing: see whether every shard's job finished, and give all their output folders",
                missing.size() == 1 ? "shard" : "shards", join(missing, ", "),
                missing.size() == 1 ? "is" : "are");
  }
}

}  // namespace dart

#include "engine/shards/shard_evidence.h"

namespace dart {

ShardEvidence evidence_for_merge(Evidence evidence, Shard shard, const Suite& divided,
                                 const OracleSettings& oracle) {
  return {.shard = shard,
          .plan = digest_of_steps(divided),
          .oracle = oracle,
          .suite = std::move(evidence.suite),
          .first = std::move(evidence.first),
          .second = std::move(evidence.second),
          .renamed = std::move(evidence.standard.renamed)};
}

}  // namespace dart

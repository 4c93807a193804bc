#pragma once

#include <cstdint>
#include <vector>

#include "engine/generator/flow_graph.h"

namespace dart {

// `count` distinct legal sequences of that length, or all if there are no more. Those whose earlier events
// change what the later ones act on are preferred. The choice is seeded by the events' ids alone, so a new
// event displaces a few sequences and reshuffles none.
std::vector<Sequence> draw_sequences(const FlowGraph& graph, int length, std::uint64_t count);

}  // namespace dart

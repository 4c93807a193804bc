#pragma once

#include "reporters/html/flow_graph.h"
#include "reporters/html/page.h"

namespace dart {

// Draws a dense graph as its adjacency matrix: a square where the event of the column can follow that of the
// row.
void write_flow_grid(Page& page, const Site& site, const FlowGraph& graph);

}  // namespace dart

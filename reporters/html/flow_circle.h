#pragma once

#include "reporters/html/flow_graph.h"
#include "reporters/html/page.h"

namespace dart {

// Draws a small graph as nodes on a circle, with arrows between them.
void write_flow_circle(Page& page, const Site& site, const FlowGraph& graph);

}  // namespace dart

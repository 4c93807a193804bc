#pragma once

#include <vector>

#include "engine/model/generation/routes.h"

namespace dart::model {

// The moves, in the order in which the ways between them add up to the least. That is the directed Chinese
// postman's problem: a minimum-cost flow says which arcs to repeat and where to restart, and an Euler circuit
// gives the order. It is exact if the moves are connected. Empty if the graph is too large to try.
std::vector<Move> in_postmans_order(const Routes& routes, const std::vector<Move>& moves);

}  // namespace dart::model

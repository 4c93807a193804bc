#pragma once

#include <random>

#include "engine/model/generation/plan.h"

namespace dart::model {

// Takes random steps until the aim is met, or the plan has `limit` steps. A walk that can go no further ends
// its test, and another begins. The same seed gives the same walks on every machine.
void add_walks(Plan& plan, Aim& aim, std::mt19937_64& dice, bool weighted, std::uint64_t limit);

}  // namespace dart::model

#pragma once

#include "engine/model/generation/plan.h"

namespace dart::model {

// Adds the fewest steps that it can find to cover what the aim wants.
void add_tours(Plan& plan, Aim& aim);

// Makes a finished plan shorter, if another order of its moves covers the same wanted tasks.
void shorten(Plan& plan, const std::vector<bool>& wanted, const std::vector<bool>& covered_before);

}  // namespace dart::model

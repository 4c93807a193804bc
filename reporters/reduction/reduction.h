#pragma once

#include <functional>
#include <string>

#include "engine/suite/baseline.h"

namespace dart {

// How many tests and steps the reduced suite has, against the whole.
std::string reduction_summary(const Baseline& baseline);

// Each kept test, with the dropped ones that it stands for. `handler_of` may know none.
std::string reduction_listing(const Baseline& baseline, const std::function<std::string(StepId)>& handler_of);

}  // namespace dart

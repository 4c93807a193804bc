#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/executor/observation.h"
#include "engine/guidance/guidance.h"

namespace dart {

// A message for each expectation that no step evaluated, or that names a widget which no step showed.
std::vector<std::string> find_unevaluated_expectations(std::span<const Expectation> expectations,
                                                       const Renames& renames, const Suite& suite,
                                                       const Observations& seen);

}  // namespace dart

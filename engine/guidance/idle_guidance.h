#pragma once

#include <string>
#include <vector>

#include "engine/executor/observation.h"
#include "engine/settings.h"

namespace dart {

// A sentence for each correction and recording that had no effect on a run of the whole suite.
std::vector<std::string> idle_guidance(const TestSettings& tests, const OracleSettings& oracle,
                                       const GuiModel& gui, const Suite& suite, const Observations& seen);

}  // namespace dart

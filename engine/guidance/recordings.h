#pragma once

#include <vector>

#include "engine/settings.h"
#include "engine/suite/suite.h"

namespace dart {

// From its start, with each widget under the path that the baseline keeps for it.
Sequence sequence_of(const SpyRecording& recording, const Renames& renames);

// Adds each scenario's start and each recording's steps. A recording that only counts towards coverage is no
// test, so no baseline expects anything of it.
void add_starts_and_recordings(const TestSettings& settings, const Renames& renames, Suite& suite);

}  // namespace dart

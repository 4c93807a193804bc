#pragma once

#include <optional>
#include <vector>

#include "engine/run/evidence.h"
#include "engine/settings.h"
#include "engine/suite/baseline.h"

// Scenarios and recordings that the configuration has and the baseline has not. A comparing run takes them up
// as it does a new widget: it judges them by their crashes, and reports each until it is approved.
namespace dart {

// The baseline with their steps, which expect nothing. Nothing if it lacks none.
std::optional<Baseline> with_newcomers(const Baseline& baseline, const TestSettings& settings);

// The starts of the new scenarios, and the last steps of the new recorded tests, where those worked.
std::vector<StepIndex> newcomers_in(const Evidence& evidence);

Cause cause_for_newcomer(const Suite& suite, StepIndex step);

}  // namespace dart

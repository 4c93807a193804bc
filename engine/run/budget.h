#pragma once

#include "engine/run/run.h"

namespace dart {

struct Budget {
  TestSettings settings;
  double seconds_per_test = 0;
  std::uint64_t tests = 0;  // about as many as those settings give
  double seconds = 0;       // that a comparing run should take
};

// Rips the application, times a sample of its tests, and asks for as many as a comparing run can do in
// `seconds`. Every event is tested once, even if that takes longer.
Budget fit_to_budget(Executor& executor, const RunSettings& settings, double seconds);

}  // namespace dart

#pragma once

#include <string>

#include "engine/settings.h"
#include "engine/subject/subject.h"

namespace dart {

struct SelfTest {
  double seconds_to_start = 0;
  std::size_t widgets = 0;
  std::size_t events = 0;
  std::size_t events_tried = 0;
  std::string snapshot_problem;  // empty if snapshots and cold starts agreed
};

// Starts the subject, and performs a few of its first events both from a snapshot and cold. Throws if it
// crashes as it starts.
SelfTest self_test(Subject& subject, const TestSettings& settings);

}  // namespace dart

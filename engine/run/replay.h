#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/run/evidence.h"

namespace dart {

// One test, performed from its start.
struct Replay {
  Suite path;  // only that test's steps, with their recorded changes
  Observations seen;
  std::string output;
  std::vector<std::string> pictures;

  // The step at which it stopped, or the last.
  [[nodiscard]] StepIndex last_tried() const;
};

struct ReplayOptions {
  std::filesystem::path out;
  std::string pictures;  // a folder under `out`; empty for none
  std::function<void(StepIndex)> before_step;
};

Replay replay(Subject& subject, const Suite& suite, StepIndex step, const ReplayOptions& options = {});

// A replay stands for both observations.
Evidence evidence_of(const Replay& replay, Level recorded_level, const Standard& standard);

}  // namespace dart

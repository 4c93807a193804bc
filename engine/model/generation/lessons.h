#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "engine/model/generation/tasks.h"

namespace dart::model {

// What the analyser tells the generator.
struct Lessons {
  std::vector<bool> covered;             // by task
  std::vector<bool> closed;              // by arc: no test should count on it
  std::map<ArcId, std::string> reasons;  // why each is closed

  // Why a task that was coverable is not now, by task.
  [[nodiscard]] std::function<std::string(TaskId)> explainer(const Tasks& tasks) const;
};

// Names the first gaps of each directive. `reason` is empty for a task that is no gap.
void note_gaps(const Tasks& tasks, const std::function<std::string(TaskId)>& reason, ModelOutline& outline);

}  // namespace dart::model

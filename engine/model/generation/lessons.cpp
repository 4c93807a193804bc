#include "engine/model/generation/lessons.h"

#include <unordered_map>

namespace dart::model {

std::function<std::string(TaskId)> Lessons::explainer(const Tasks& tasks) const {
  std::unordered_map<TaskId, const std::string*> direct;
  for (Node node = 0; node < tasks.node_count() && !reasons.empty(); ++node) {
    for (const ArcId arc : tasks.arcs_from(node)) {
      if (closed[arc])
        tasks.for_each_task({node, arc}, [&](TaskId task) { direct.emplace(task, &reasons.at(arc)); });
    }
  }
  return [direct = std::move(direct)](TaskId task) -> std::string {
    const auto found = direct.find(task);
    if (found != direct.end()) return *found->second;
    return "the way to it has a step that fails, or an outcome that did not happen";
  };
}

void note_gaps(const Tasks& tasks, const std::function<std::string(TaskId)>& reason, ModelOutline& outline) {
  constexpr int most_gaps = 1000;
  for (const Tasks::Range& range : tasks.ranges()) {
    int noted = 0;
    for (TaskId task = range.first; task < range.end && noted < most_gaps; ++task) {
      std::string why = reason(task);
      if (why.empty()) continue;
      outline.gaps[task] = {tasks.name_of(task), std::move(why)};
      ++noted;
    }
  }
}

}  // namespace dart::model

#include "engine/suite/model_coverage.h"

#include <algorithm>

namespace dart {

std::vector<bool> covered_tasks(const Suite& suite, Counting counting) {
  std::size_t tasks = 0;
  for (const auto& directive : suite.model->directives)
    tasks = std::max(tasks, std::size_t{directive.first} + directive.tasks);
  std::vector<bool> covered(tasks);
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const Prediction& prediction = *suite[step].prediction;
    for (const auto [outcome, task] : prediction.claims) {
      const bool counts =
          counting == Counting::planned || std::ranges::count(prediction.happened, outcome) > 0;
      if (counts && task < tasks) covered[task] = true;
    }
  }
  return covered;
}

std::vector<DirectiveCoverage> model_coverage(const Suite& suite, Counting counting) {
  const std::vector<bool> covered = covered_tasks(suite, counting);
  const auto& gaps = suite.model->gaps;
  std::vector<DirectiveCoverage> rows;
  for (const auto& directive : suite.model->directives) {
    DirectiveCoverage& row = rows.emplace_back(DirectiveCoverage{&directive});
    const TaskId end = directive.first + directive.tasks;
    for (TaskId task = directive.first; task < end; ++task) row.covered += covered[task] ? 1 : 0;
    // One shard may have covered what another notes as a gap.
    for (auto gap = gaps.lower_bound(directive.first); gap != gaps.lower_bound(end); ++gap) {
      if (!covered[gap->first]) row.gaps.push_back(&gap->second);
    }
  }
  return rows;
}

}  // namespace dart

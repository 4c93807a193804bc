#pragma once

#include <vector>

#include "engine/suite/prediction.h"

namespace dart {

struct DirectiveCoverage {
  const ModelOutline::Directive* directive = nullptr;
  std::uint32_t covered = 0;
  std::vector<const ModelOutline::Gap*> gaps;
};

enum class Counting { planned, happened };

// What the steps of a model's suite are meant to cover, or what they did cover.
std::vector<DirectiveCoverage> model_coverage(const Suite& suite, Counting counting);

// The same, by task.
std::vector<bool> covered_tasks(const Suite& suite, Counting counting);

}  // namespace dart

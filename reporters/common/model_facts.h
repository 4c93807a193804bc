#pragma once

#include <vector>

#include "engine/suite/model_coverage.h"
#include "reporters/common/run_facts.h"

namespace dart {

// "6 states, 14 transitions".
std::string model_size_text(const ModelOutline& outline);

// "2 tests, 1,828 steps". A step that several tests share counts for each.
std::string suite_size_text(const Suite& suite);

// "18 of 20 (90.0%)".
std::string share_text(const DirectiveCoverage& row);

// What a model's suite covers, and the first of what it does not, with the reasons.
std::vector<Fact> model_facts(const Suite& suite, Counting counting);

}  // namespace dart

#pragma once

#include <map>
#include <string>
#include <vector>

#include "dart-ci/configuration/configuration.h"
#include "engine/oracle/comparison.h"
#include "engine/suite/baseline.h"

namespace dart::study {

using Line = std::pair<std::string, std::uint32_t>;

// A suite, and which of its steps execute each line of the unchanged program.
struct Reach {
  Suite suite;
  std::map<Line, std::vector<StepIndex>> steps;  // it has every line with a statement

  // The steps that execute the line, and all that follow them.
  [[nodiscard]] Selection after(const Line& line) const;
};

struct Survey {
  Reach tests;  // with the complete change of each step that did not fail
  std::vector<Mask> masks;
  Reach clicks;  // random walks with as many steps, none of which fails
};

Survey survey(const Configuration& configuration, const Baseline& baseline, bool with_clicks);

}  // namespace dart::study

#pragma once

#include <optional>
#include <set>

#include "benchmarks/fault_judge/survey.h"

namespace dart::study {

struct Trial {
  // By oracle: the steps that find the mutant, though no step before them does.
  std::map<std::string_view, std::set<StepIndex>> finders;
  std::string symptom;     // the first, at the default level
  bool cut_short = false;  // it crashes or hangs so often that not every test was run
  std::optional<bool> crashes_when_clicked;
};

// Runs the tests that execute the line, on the program as it is built now.
Trial try_mutant(const Configuration& configuration, const Renames& renames, const Survey& survey,
                 const Line& line, bool with_clicks);

}  // namespace dart::study

#pragma once

#include "engine/executor/executor.h"
#include "engine/model/execution/analyser.h"

namespace dart::model {

// Makes and runs more tests until each wanted task is covered, or no open arc leads to it. A test is planned
// as it runs: when an outcome is not the one hoped for, it goes on from the state that it is really in. The
// workers' subjects must be Followers. Returns how many tests it ran.
std::size_t cover_the_rest(Executor& executor, const Model& model, const std::vector<bool>& wanted,
                           SuiteBuilder& builder, Analyser& analyser, CodeCounts& code);

}  // namespace dart::model

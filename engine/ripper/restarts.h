#pragma once

#include <vector>

#include "engine/ripper/ripper.h"

// What an application remembers shows only when it is started again. That loses every snapshot, so a few
// tests have to stand for all.
namespace dart {

// Takes at most `most` ways that between them make the most choices, restarts the application after each, and
// then goes the same way again as far as it can. Returns the tests that it added to the tree: none if the
// application was never seen to keep anything in a hidden file.
std::vector<StepIndex> follow_with_restarts(Executor& executor, const TestSettings& settings, Suite& tree,
                                            Observations& seen, std::size_t most);

}  // namespace dart

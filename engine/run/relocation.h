#pragma once

#include <string>
#include <vector>

#include "engine/executor/executor.h"
#include "engine/run/evidence.h"

// Repairs the tests of a widget that has moved into a new dialog or onto a new tab.
//
// A rename cannot follow it, since it takes further steps to get there. Each test that it blocks gets a twin,
// which goes there, uses it and comes back. The twin expects the values that the old test did, so a
// regression that came with the move is found. Approving drops the old tests and keeps the twins.
namespace dart {

// `gui` has the new events, and the evidence their first observations. Returns a sentence for each widget.
std::vector<std::string> repair_relocated(Executor& executor, const GuiModel& recorded, const GuiModel& gui,
                                          Evidence& evidence, Executor::CodeByLength* code);

}  // namespace dart

#pragma once

#include <ostream>

#include "reporters/report.h"

namespace dart {

// What a run ends with. The verdict comes last, where a reader of a log looks first.
void print_summary(std::ostream& stream, const Report& report, bool colour);

}  // namespace dart

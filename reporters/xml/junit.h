#pragma once

#include "reporters/report.h"

namespace dart {

// Writes junit.xml: a suite for each component, and a case for each test.
void write_junit(const Report& report);

}  // namespace dart

#pragma once

#include "dart-ci/configuration/configuration.h"
#include "dart-ci/configuration/value.h"

// The values under `corrections` and `expectations`.
namespace dart {

void read_renamed(const Value& mapping, OracleSettings& oracle);
void read_dropped(const Value& list, OracleSettings& oracle);
void read_classes(const Value& mapping, Guidance& guidance);
void read_fixed_text(const Value& mapping, Configuration& configuration);
ForbiddenSequence read_forbidden(const Value& value);
Expectation read_expectation(const Value& mapping);

}  // namespace dart

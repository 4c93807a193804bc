#pragma once

#include <string>

#include "dart-ci/options.h"
#include "reporters/report.h"

// The continuous-integration system that dart-ci runs in, if any, as its variables tell.
namespace dart {

// Empty if it is not set.
std::string variable(const char* name);

bool is_in_ci();

// After the summary: says in the log what to do with the job's artifact, and gives GitHub its annotations and
// step summary. A shard leaves that to the merge.
void tell_ci_system(const Report& report, const Options& options);

}  // namespace dart

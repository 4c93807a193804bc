#pragma once

#include <filesystem>
#include <map>

#include "engine/subject/code_hits.h"
#include "engine/trace/code_coverage.h"
#include "platform/coverage/counter_map.h"
#include "platform/coverage/coverage_settings.h"

namespace dart {

// Writes coverage.info and cobertura.xml into `out`, and leaves the build tree untouched. Each step's hits
// belong under one length only, that of the shortest test that takes it, and the start-up's under 0: this
// function adds them up. With an empty `counters` it writes and returns nothing.
CodeCoverage write_coverage(const CounterMap& counters,
                            const std::map<int, CodeCounts>& counts_by_test_length,
                            const CoverageSettings& settings, const std::filesystem::path& out);

}  // namespace dart

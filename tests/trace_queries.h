#pragma once

#include <algorithm>
#include <format>

#include "engine/support/names.h"
#include "engine/trace/trace.h"

namespace dart {

// One line for each finding: `failing crash at click Main/Add > click Main/Reset`.
inline std::vector<std::string> findings_of(const Trace& trace) {
  std::vector<std::string> lines;
  for (const Finding& finding : trace.findings) {
    lines.push_back(std::format("{} {} at {}", name_of(finding.standing), name_of(finding.kind),
                                test_name(trace.suite, trace.gui, finding.step)));
  }
  return lines;
}

inline std::vector<std::string> headlines_of(const Trace& trace) {
  std::vector<std::string> lines;
  for (const Finding& finding : trace.findings) lines.push_back(finding.headline);
  return lines;
}

inline int tests_with(Verdict verdict, const Trace& trace) {
  int count = 0;
  for (StepIndex step = 1; step < trace.suite.size(); ++step) {
    if (trace.suite[step].is_test() && trace.results[step].verdict == verdict) ++count;
  }
  return count;
}

inline int tests_with(std::string_view event, const Suite& suite) {
  int count = 0;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (suite[step].is_test() && std::ranges::count(suite.sequence_to(step), Event::parse(event)) > 0)
      ++count;
  }
  return count;
}

}  // namespace dart

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/trace/code_coverage.h"
#include "engine/trace/event_coverage.h"
#include "engine/trace/trace.h"

namespace dart {

// All that a report is made from.
struct Report {
  const Trace& trace;
  std::vector<MatrixRow> matrix;
  CodeCoverage code;
  FailOn fail_on = FailOn::difference;
  std::filesystem::path out;
  std::string flags;    // the options that a rerun needs, quoted for the shell, each after a space
  std::string command;  // likewise ` -- PROGRAM ARGS`, or nothing
  std::vector<std::string> missed_gates;
  bool gates_are_waived = false;  // since the run left tests out
};

// Writes junit.xml, events.xml and the HTML report to the output folder.
void write_reports(const Report& report);

}  // namespace dart

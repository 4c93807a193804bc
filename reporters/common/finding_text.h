#pragma once

#include <string>
#include <vector>

#include "reporters/report.h"

namespace dart {

// CRASH, DIFFERENCE and so on, or FLAKY, KNOWN or FIXED.
std::string finding_label(const Finding& finding);

// "2 of 2 attempts". Empty if it was never tried from a fresh start.
std::string attempts_text(const Finding& finding);

// "Exporter::write  src/exporter.cpp:88".
std::string frame_text(const Frame& frame);

// The last `count` lines that the application printed.
std::vector<std::string> output_lines(const Finding& finding, std::size_t count);

struct NumberedStep {
  std::size_t number;
  StepIndex step;
};

// The way to a step. The start is step 0, and goes without saying unless it is a scenario's or the only one.
std::vector<NumberedStep> shown_steps(const Suite& suite, StepIndex last);

std::string replay_command(const Report& report, StepIndex step);
// Empty if there is nothing to approve.
std::string approve_command(const Report& report, const Finding& finding);

// The headline, steps, evidence and commands, for the terminal and JUnit. It is safe to put in a log.
std::string finding_text(const Report& report, const Finding& finding);

}  // namespace dart

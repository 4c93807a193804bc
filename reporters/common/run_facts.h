#pragma once

#include <string>
#include <vector>

#include "reporters/report.h"

// What the terminal and the HTML report both say about a run as a whole.
namespace dart {

// A sentence for each version that is not the one with which the baseline was recorded.
std::vector<std::string> version_differences(const Trace& trace);

struct Fact {
  std::string topic;
  std::string text;
};

// Notes, what ran cold, masks, untested events and event coverage. A topic with nothing to say is left out.
std::vector<Fact> run_facts(const Report& report);

}  // namespace dart

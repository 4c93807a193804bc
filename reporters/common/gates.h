#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/trace/trace.h"

namespace dart {

// The least coverage with which a run passes, in per cent.
struct Gates {
  std::optional<double> lines;
  std::map<int, double> events;  // of the legal sequences, by length

  [[nodiscard]] bool any() const { return lines || !events.empty(); }

  // "60" or "62.5%".
  void require_lines(std::string_view percentage);
  // Likewise for length 1, or with a length first, as in "2:10".
  void require_events(std::string_view text);
};

// A sentence for each gate that the run does not reach.
std::vector<std::string> missed_gates(const Trace& trace, const Gates& gates);

}  // namespace dart

#pragma once

#include <cstdint>
#include <vector>

namespace dart {

// Something that the application's code did, and how often. Each kind numbers its counters by itself, and a
// number means something only within one run.
struct CodeHit {
  // `function`, `stack` and `thread` come only on request, from a build with -finstrument-functions.
  enum class Kind : std::uint8_t {
    arc,       // of the control flow
    function,  // one of the first that the GUI's thread entered; these hits are in that order
    stack,     // a call stack that went no deeper
    thread,    // all of one thread's calls in order, and where they branch from those of the GUI's thread
    child_process,  // it may have run any of the application's code, whose counters were not read
  };

  std::uint32_t counter = 0;
  std::uint64_t count = 0;
  Kind kind = Kind::arc;

  bool operator==(const CodeHit&) const = default;
};

// What one step executed. Empty without a coverage build.
using CodeHits = std::vector<CodeHit>;

// The arcs that many steps took, indexed by counter. Counters past the end are zero.
using CodeCounts = std::vector<std::uint64_t>;

}  // namespace dart

#pragma once

#include <unordered_map>
#include <unordered_set>

#include "engine/subject/code_hits.h"
#include "engine/suite/suite.h"

namespace dart {

// What each step executed: its running information. Steps that did just the same share one list, so
// footprints are equal if their addresses are.
class Footprints {
 public:
  void add(StepId step, const CodeHits& hits);

  // Sorted by kind and counter, except that only the first `function` is kept, which is the handler. Null if
  // the step was never seen to succeed.
  [[nodiscard]] const CodeHits* of(StepId step) const;

  [[nodiscard]] bool has_any(CodeHit::Kind kind) const;

 private:
  struct Digest {
    std::size_t operator()(const CodeHits& hits) const;
  };

  std::unordered_set<CodeHits, Digest> distinct_;
  std::unordered_map<StepId, const CodeHits*> by_step_;
};

}  // namespace dart

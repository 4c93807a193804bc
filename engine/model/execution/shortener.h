#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/executor/executor.h"
#include "engine/model/execution/ledger.h"
#include "engine/model/generation/suite_builder.h"

namespace dart::model {

// Looks for a shorter test that fails in the same way. Unlike the minimiser, it may try only what the model
// allows. Its trials stay in the suite.
class Shortener {
 public:
  // `safe` avoids the arcs that are known to fail, and `allowed` only what the constraints forbid.
  Shortener(Executor& executor, const Suite& suite, SuiteBuilder& builder, const Ledger& ledger,
            const Routes& safe, const Routes& allowed)
      : executor_(executor),
        suite_(suite),
        builder_(builder),
        ledger_(ledger),
        safe_(safe),
        allowed_(allowed) {}

  void shorten(StepIndex failed);

 private:
  [[nodiscard]] Path path_of(StepIndex step) const;
  [[nodiscard]] std::optional<Path> without(const Path& path, std::size_t first, std::size_t count) const;
  void try_shortest_ways();
  bool improves(Path path);

  Executor& executor_;
  const Suite& suite_;
  SuiteBuilder& builder_;
  const Ledger& ledger_;
  const Routes& safe_;
  const Routes& allowed_;
  std::vector<std::string> keys_;  // of the failure
  StepIndex best_ = Suite::root;
};

}  // namespace dart::model

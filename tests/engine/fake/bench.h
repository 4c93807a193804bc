#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <limits>

#include "engine/documents/baseline_documents.h"
#include "engine/run/run.h"
#include "tests/engine/fake/fake_gui.h"
#include "tests/trace_queries.h"

namespace dart {

// Asks to stop after a number of steps.
struct Countdown final : Progress {
  std::atomic<int> steps_left = std::numeric_limits<int>::max();

  void advance() override { --steps_left; }
  [[nodiscard]] bool is_cancelled() const override { return steps_left <= 0; }
};

// A user's loop on a fake application. Baselines and traces go through their documents, as they do on disk.
class Bench : public testing::Test {
 protected:
  Trace record();
  Trace run();
  // The approvable findings whose headlines match.
  void approve(const Trace& trace, std::string_view pattern = "*");
  void approve(const Trace& trace, const std::vector<bool>& chosen);
  void with_executor(const std::function<void(Executor&)>& use);

  [[nodiscard]] Baseline baseline() const { return read_baseline(documents, "baseline"); }

  FakeGui gui = counter_gui();
  RunSettings settings{.tests = {.lengths = {{1, all_sequences}, {2, all_sequences}}, .explore = 0}};
  int workers = 1;
  Countdown progress;
  Documents documents;
};

// After the default start.
Sequence sequence_of(std::initializer_list<std::string_view> events);
// A number that it has not given before.
int never_the_same();

}  // namespace dart

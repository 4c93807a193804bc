#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include <set>
#include "engine/executor/observation.h"
#include "engine/executor/progress.h"
#include "engine/executor/workers.h"
#include "engine/trace/trace.h"

namespace dart {

// Walks a suite depth first, so that tests share the steps which they begin with.
class Executor {
 public:
  // By the length of the shortest test that takes the step; the start's are under zero.
  using CodeByLength = std::map<int, CodeCounts>;
  // For the steps that no test of the matrix takes.
  static constexpr int beyond_the_matrix = longest_length + 1;

  static constexpr std::size_t unknown_way = SIZE_MAX;

  Executor(Workers& workers, Progress& progress) : workers_(workers), progress_(progress) {}

  // Observes those of the selected steps, and of the steps on the way to them, that are untried.
  void observe(const Suite& suite, const Selection& selection, Observations& seen,
               CodeByLength* code = nullptr);
  void observe_all(const Suite& suite, Observations& seen, CodeByLength* code = nullptr);

  // Told what a step executed whenever it is observed without a fault, on one thread at a time.
  using Listener = std::function<void(StepId, const CodeHits&)>;
  void listen(Listener listener) { listener_ = std::move(listener); }

  // From now on these steps are observed before any others, a wave at a time.
  using Waves = std::vector<std::unordered_set<StepId>>;
  void put_first(Waves waves) { waves_ = std::move(waves); }

  // Starts a stage of the progress display that is as long as observing those steps will be.
  void announce(std::string_view stage, const Suite& suite, const Selection& selection,
                const Observations& seen);

  [[nodiscard]] Workers& workers() const { return workers_; }
  [[nodiscard]] Progress& progress() const { return progress_; }
  [[nodiscard]] const std::map<std::string, ColdCost>& cold_costs() const { return cold_costs_; }
  // The events that took more than an instant of CPU time in some step.
  [[nodiscard]] const std::set<Event>& get_slow_events() const { return slow_events_; }

  // Performs an event, unless it has only ever hung, and more than once: each hang costs a whole timeout. It
  // is still tried if `steps_before` is fewer than it was for any of those hangs.
  Outcome perform(Subject& subject, Event event, std::size_t steps_before = unknown_way);

 private:
  class Walk;
  struct Record {
    int hangs = 0;
    std::size_t shortest_way_to_hang = unknown_way;
    bool has_worked = false;
  };

  Workers& workers_;
  Progress& progress_;
  Listener listener_;
  Waves waves_;
  std::mutex mutex_;
  std::unordered_map<Event, Record> records_;
  std::map<std::string, ColdCost> cold_costs_;
  std::set<Event> slow_events_;
};

void add_arcs(const CodeHits& hits, CodeCounts& counts);

inline constexpr std::string_view hung_before = "it was not tried, since it has hung every time";

}  // namespace dart

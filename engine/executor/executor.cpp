#include "engine/executor/executor.h"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/support/error.h"
#include "engine/support/stopwatch.h"

namespace dart {
namespace {

constexpr int hangs_to_give_up = 2;
constexpr double min_slow_cpu_seconds = 0.1;

// For each step, how many untried steps lie at or after it on the way to a selected one.
std::vector<std::uint32_t> work_in(const Suite& suite, const Selection& selection, const Observations& seen) {
  std::vector<std::uint32_t> work(suite.size());
  for (StepIndex step = suite.size() - 1; step > Suite::root; --step) {
    const bool tried = step < seen.size() && seen[step].was_tried();
    if (tried && !seen[step].goes_on()) work[step] = 0;
    if (!tried && (work[step] > 0 || (step < selection.size() && selection[step]))) ++work[step];
    work[suite[step].parent] += work[step];
  }
  return work;
}

std::vector<int> shortest_test_through(const Suite& suite) {
  std::vector<int> lengths(suite.size(), Executor::beyond_the_matrix);
  for (StepIndex step = suite.size() - 1; step > Suite::root; --step) {
    if (suite[step].purpose == Purpose::matrix) lengths[step] = std::min(lengths[step], suite[step].length);
    lengths[suite[step].parent] = std::min(lengths[suite[step].parent], lengths[step]);
  }
  return lengths;
}

// How many steps come before each, but unknown for one whose event the walk also reaches by a shorter way. An
// event that keeps hanging is then tried only once more, however the long ways are ordered.
std::vector<std::size_t> shortest_ways(const Suite& suite, const std::vector<std::uint32_t>& work) {
  std::vector<std::size_t> ways(suite.size());
  std::unordered_map<Event, std::size_t> shortest;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (work[step] == 0) continue;
    ways[step] = suite[step].parent == Suite::root ? 0 : ways[suite[step].parent] + 1;
    std::size_t& least = shortest.try_emplace(suite[step].event, ways[step]).first->second;
    least = std::min(least, ways[step]);
  }
  for (StepIndex step = 1; step < suite.size(); ++step) {
    if (work[step] > 0 && ways[step] > shortest[suite[step].event]) ways[step] = Executor::unknown_way;
  }
  return ways;
}

}  // namespace

class Executor::Walk {
 public:
  Walk(Executor& executor, const Suite& suite, const Selection& selection, Observations& seen,
       CodeByLength* code)
      : executor_(executor),
        suite_(suite),
        seen_(seen),
        code_(code),
        work_(work_in(suite, selection, seen)),
        left_(work_[Suite::root]),
        ways_(shortest_ways(suite, work_)) {
    if (code != nullptr) lengths_ = shortest_test_through(suite);
  }

  void run() {
    divide(Suite::root);
    executor_.workers_.run(tasks_.size(),
                           [&](Subject& subject, std::size_t index) { carry_out(subject, tasks_[index]); });
    // One worker may have failed at a step that another passed. Then only the failure counts.
    for (StepIndex step = 1; step < suite_.size(); ++step) {
      if (suite_[step].parent != Suite::root && !seen_[suite_[step].parent].goes_on()) seen_[step] = {};
    }
  }

 private:
  // Some children of one step, each with all that follows it.
  struct Task {
    StepIndex parent = Suite::root;
    std::vector<StepIndex> children;
  };

  // Tasks shrink towards the end, so that the workers finish together.
  [[nodiscard]] std::uint32_t task_size() const {
    constexpr std::uint32_t least = 6;
    const auto workers = static_cast<std::uint32_t>(executor_.workers_.count());
    return workers == 1 ? left_ + 1 : std::max(least, left_ / (4 * workers));
  }

  void divide(StepIndex parent) {
    Task task{parent};
    std::uint32_t size = 0;
    const auto close_task = [&] {
      left_ -= std::min(left_, std::exchange(size, 0));
      if (!task.children.empty()) tasks_.push_back(std::exchange(task, {parent}));
    };
    for (const StepIndex child : with_work(parent)) {
      if (work_[child] > task_size()) {
        divide(child);
        continue;
      }
      if (size + work_[child] > task_size()) close_task();
      task.children.push_back(child);
      size += work_[child];
    }
    close_task();
  }

  [[nodiscard]] std::vector<StepIndex> with_work(StepIndex parent) const {
    std::vector<StepIndex> children = suite_[parent].children;
    std::erase_if(children, [&](StepIndex child) { return work_[child] == 0; });
    return children;
  }

  void carry_out(Subject& subject, const Task& task) {
    subject.checkpoint();
    std::optional<State> state = State();
    for (const StepIndex step : suite_.path_to(task.parent)) {
      if (state) state = take(subject, step, *state);
    }
    if (state) visit(subject, task.children, *state);
    subject.go_back();
  }

  void visit(Subject& subject, std::span<const StepIndex> steps, const State& before) {
    for (const StepIndex step : steps) {
      // Nothing comes back to this point after the last one, so that needs no checkpoint.
      const bool is_last = step == steps.back();
      if (!is_last) subject.checkpoint();
      if (const auto state = take(subject, step, before)) visit(subject, with_work(step), *state);
      if (!is_last) subject.go_back();
    }
  }

  // The state after the step, if more can follow.
  std::optional<State> take(Subject& subject, StepIndex step, const State& before) {
    if (executor_.progress_.is_cancelled()) return std::nullopt;
    const Stopwatch watch;
    Outcome outcome = executor_.perform(subject, suite_[step].event, ways_[step]);
    if (executor_.progress_.is_cancelled()) return std::nullopt;
    Observation observation = observation_of(before, outcome);
    observation.seconds = static_cast<float>(watch.seconds());

    const std::scoped_lock lock(executor_.mutex_);
    const bool is_first = !seen_[step].was_tried();
    if (is_first || (!outcome.goes_on() && !seen_[step].has_fatal_fault())) seen_[step] = observation;
    if (!seen_[step].fault) seen_[step].fault = observation.fault;
    if (is_first) executor_.progress_.advance();
    if (is_first && seen_[step].change && executor_.listener_)
      executor_.listener_(suite_[step].id, outcome.hits);
    if (is_first && code_ != nullptr)
      add_arcs(outcome.hits, (*code_)[suite_[step].parent == Suite::root ? 0 : lengths_[step]]);
    return outcome.goes_on() ? std::optional(std::move(outcome.state)) : std::nullopt;
  }

  Executor& executor_;
  const Suite& suite_;
  Observations& seen_;
  CodeByLength* code_;
  std::vector<std::uint32_t> work_;
  std::uint32_t left_;
  std::vector<std::size_t> ways_;
  std::vector<int> lengths_;
  std::vector<Task> tasks_;
};

void add_arcs(const CodeHits& hits, CodeCounts& counts) {
  for (const CodeHit& hit : hits) {
    if (hit.kind != CodeHit::Kind::arc) continue;
    if (hit.counter >= counts.size()) counts.resize(hit.counter + 1);
    counts[hit.counter] += hit.count;
  }
}

void Executor::observe(const Suite& suite, const Selection& selection, Observations& seen,
                       CodeByLength* code) {
  seen.resize(suite.size());
  for (const auto& wave : waves_) {
    Selection early = selection;
    for (StepIndex step = 1; step < early.size(); ++step)
      early[step] = early[step] && wave.contains(suite[step].id);
    Walk(*this, suite, early, seen, code).run();
  }
  Walk(*this, suite, selection, seen, code).run();
}

void Executor::observe_all(const Suite& suite, Observations& seen, CodeByLength* code) {
  observe(suite, Selection(suite.size(), true), seen, code);
}

void Executor::announce(std::string_view stage, const Suite& suite, const Selection& selection,
                        const Observations& seen) {
  progress_.begin(stage, work_in(suite, selection, seen)[Suite::root]);
}

Outcome Executor::perform(Subject& subject, Event event, std::size_t steps_before) {
  std::unique_lock lock(mutex_);
  Record& record = records_[event];
  if (record.hangs >= hangs_to_give_up && !record.has_worked && steps_before >= record.shortest_way_to_hang) {
    return {.obstacle = std::string(hung_before)};
  }
  lock.unlock();
  Outcome outcome;
  try {
    outcome = subject.perform(event);
  } catch (const Error&) {
    if (!progress_.is_cancelled()) throw;
  }
  // CI cancels a job by signalling all its processes, so this may be no doing of the application's.
  if (progress_.is_cancelled()) return {.obstacle = "the run was cancelled"};
  lock.lock();
  record.has_worked = record.has_worked || outcome.goes_on();
  if (outcome.cpu_seconds >= min_slow_cpu_seconds) slow_events_.insert(event);
  if (outcome.has_fatal_fault() && outcome.fault->kind == Fault::Kind::hang) {
    ++record.hangs;
    record.shortest_way_to_hang = std::min(record.shortest_way_to_hang, steps_before);
  }
  if (!outcome.cold_reason.empty()) {
    ColdCost& cost = cold_costs_[outcome.cold_reason];
    ++cost.restarts;
    cost.seconds += outcome.cold_seconds;
  }
  return outcome;
}

}  // namespace dart

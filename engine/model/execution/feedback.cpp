#include "engine/model/execution/feedback.h"

#include <utility>

#include "engine/model/execution/follower.h"

namespace dart::model {
namespace {

// Outcomes that come and go could otherwise keep a task just out of reach for ever.
constexpr std::size_t most_barren_tests = 100;

class Feedback {
 public:
  Feedback(Executor& executor, const Model& model, const std::vector<bool>& wanted, SuiteBuilder& builder,
           Analyser& analyser, CodeCounts& code)
      : executor_(executor),
        model_(model),
        wanted_(wanted),
        builder_(builder),
        analyser_(analyser),
        code_(code) {}

  std::size_t run() {
    std::size_t tests = 0;
    // On one worker, so that what each test is does not depend on which of two was the quicker.
    executor_.workers().run(1, [&](Subject& subject, std::size_t) {
      for (std::size_t barren = 0; barren < most_barren_tests && !is_cancelled(); ++tests) {
        test_ = {&dynamic_cast<Follower&>(subject)};
        if (!next_leg()) break;
        const std::size_t progress = analyser_.progress();
        subject.checkpoint();
        run_test();
        subject.go_back();
        barren = analyser_.progress() == progress ? barren + 1 : 0;
      }
    });
    return tests;
  }

 private:
  struct Test {
    Follower* subject = nullptr;
    StepIndex step = Suite::root;
    Node node = StateGraph::root;
    ArcId last = 0;
    std::uint32_t steps = 0;
    bool has_failed = false;
  };

  [[nodiscard]] bool is_cancelled() const { return executor_.progress().is_cancelled(); }

  const Routes& routes() {
    const Lessons& lessons = analyser_.lessons();
    if (!routes_ || std::exchange(closed_seen_, lessons.reasons.size()) != lessons.reasons.size())
      scout_.emplace(routes_.emplace(model_.tasks, model_.directives.length, lessons.closed));
    return *routes_;
  }

  std::optional<Leg> next_leg() {
    routes();
    return scout_->to_nearest(test_.node, test_.steps, [&](Move move) {
      bool gains = false;
      model_.tasks.for_each_task(
          move, [&](TaskId task) { gains = gains || (wanted_[task] && !analyser_.lessons().covered[task]); });
      return gains;
    });
  }

  void run_test() {
    const auto goes_on = [&] {
      return !test_.has_failed && test_.steps <= model_.directives.length && !is_cancelled();
    };
    for (std::optional<Leg> leg; goes_on() && (leg = next_leg()) && !leg->restarts;) follow(leg->path);
    for (Path rest; goes_on() && !(rest = routes().way_to_end(test_.node)).empty();) follow({rest.front()});
  }

  // As far as its outcomes happen.
  void follow(const Path& path) {
    for (const ArcId arc : path) {
      test_.step = builder_.add(test_.step, test_.last, arc);
      const Outcome done = executor_.perform(*test_.subject, builder_.event_of(test_.step), test_.steps++);
      add_arcs(done.hits, code_);
      executor_.progress().advance();
      const Move move = builder_.move_of(test_.step);
      const auto outcome = done.goes_on() ? test_.subject->outcome() : std::nullopt;
      analyser_.learn(move, outcome);
      test_.has_failed = !outcome;
      if (test_.has_failed) return;
      test_.last = move.arc + *outcome;
      test_.node = model_.tasks.node_after(test_.last);
      if (test_.last != arc || is_cancelled()) return;
    }
  }

  Executor& executor_;
  const Model& model_;
  const std::vector<bool>& wanted_;
  SuiteBuilder& builder_;
  Analyser& analyser_;
  CodeCounts& code_;
  std::optional<Routes> routes_;
  std::optional<Scout> scout_;
  std::size_t closed_seen_ = 0;
  Test test_;
};

}  // namespace

std::size_t cover_the_rest(Executor& executor, const Model& model, const std::vector<bool>& wanted,
                           SuiteBuilder& builder, Analyser& analyser, CodeCounts& code) {
  return Feedback(executor, model, wanted, builder, analyser, code).run();
}

}  // namespace dart::model

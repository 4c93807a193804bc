#include "engine/run/steadiness.h"

#include "tests/engine/fake/bench.h"

namespace dart {
namespace {

// One long way of 30 clicks on Add, with a test at every step.
class Steadiness : public Bench {
 protected:
  // The count that Add shows is garbage whenever the predicate holds for the true one.
  std::size_t tests_kept(const std::function<bool(int count)>& is_garbage) {
    gui["Main/Add"].action = [&](Turn& turn) {
      turn.memory["wrap"] = is_garbage(++turn.memory["count"]) ? never_the_same() : 0;
    };
    Evidence evidence;
    StepIndex step = evidence.suite.add(sequence_of({}));
    evidence.suite.mark_test(step, Purpose::matrix, 0);
    for (int length = 1; length <= 30; ++length) {
      step = evidence.suite.add(step, Event::parse("click Main/Add"));
      evidence.suite.mark_test(step, Purpose::explore, length);
    }
    with_executor([&](Executor& executor) {
      executor.observe_all(evidence.suite, evidence.first);
      executor.observe_all(evidence.suite, evidence.second);
      drop_unsteady_branches(executor, evidence, {});
    });
    return evidence.suite.test_count() - 1;
  }
};

TEST_F(Steadiness, KeepsASteadyBranch) {
  EXPECT_EQ(tests_kept([](int /*count*/) { return false; }), 30);
}

TEST_F(Steadiness, DropsWhatVariesAndTheStepsShortlyBeforeIt) {
  EXPECT_EQ(tests_kept([](int count) { return count == 28; }), 15);
}

TEST_F(Steadiness, DropsTheWholeBranchIfItsRestVariesLater) {
  int visits = 0;
  EXPECT_EQ(tests_kept([&](int count) { return count == 28 || (count == 14 && ++visits == 4); }), 0);
}

}  // namespace
}  // namespace dart

#include <mutex>
#include <random>

#include "engine/model/execution/model_run.h"
#include "tests/models/model_folder.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using testing::Contains;
using testing::Each;
using testing::IsEmpty;

// Changes the variables as a stimulus does. They are empty at the start.
using Behaviour = std::function<void(const std::string& stimulus, Values& variables)>;

class FakeInterface final : public Subject {
 public:
  explicit FakeInterface(Behaviour behaviour) : behaviour_(std::move(behaviour)) {}

  void reset(const Conditions& /*conditions*/) override {}
  void checkpoint() override {}
  void go_back() override { variables_.clear(); }
  Outcome perform(Event event) override {
    behaviour_(event.verb() == Verb::start ? "start" : event.widget(), variables_);
    return {as_widgets(variables_)};
  }

 private:
  Behaviour behaviour_;
  Values variables_;
};

Behaviour coin_that(const std::function<std::string()>& lands) {
  return [lands](const std::string& stimulus, Values& coin) {
    if (stimulus == "start") coin["count"] = "0";
    if (stimulus == "collect" && coin["side"] == "heads")
      coin["count"] = std::to_string((std::stoi(coin["count"]) + 1) % 3);
    coin["side"] = stimulus == "toss" ? lands() : "edge";
  };
}

class Execution : public ModelFolder {
 protected:
  Trace execute(const std::string& content, const Behaviour& behaviour, bool with_feedback = true) {
    Suite suite = generate(content);
    model::ModelRun run(std::move(suite), with_feedback ? loaded.get() : nullptr, interface.checks);
    Workers workers(jobs, [&](int) { return run.follow(std::make_unique<FakeInterface>(behaviour)); });
    Progress progress;
    Executor executor(workers, progress);
    return run.run(executor, {}).trace;
  }

  static Words verdicts_of(const Trace& trace) {
    Words verdicts;
    for (const StepIndex step : non_empty(reported_steps(trace)))
      verdicts.emplace_back(name_of(trace.results[step].verdict));
    return verdicts;
  }
};

TEST_F(Execution, FollowsWhicheverOutcomeHappensUntilAllIsCovered) {
  jobs = 2;
  int needed_feedback = 0;
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 dice(seed);
    std::mutex mutex;
    const Behaviour fair = coin_that([&] {
      const std::scoped_lock lock(mutex);
      return dice() % 2 == 0 ? "heads" : "tails";
    });
    const std::string text =
        coin + "cover: pairs\nattempts: 40\nconstraints: {length: 12, end: side == 'edge'}";
    const Trace trace = execute(text, fair);
    EXPECT_THAT(verdicts_of(trace), Each("passed"));
    EXPECT_EQ(share_of(trace.suite, "pairs", Counting::happened), "18 of 18");
    needed_feedback += trace.notes.empty() ? 0 : 1;
    EXPECT_THAT(verdicts_of(execute(text, fair, false)), Each("passed"));
  }
  EXPECT_GT(needed_feedback, 10);
}

TEST_F(Execution, GivesUpAnOutcomeThatNeverHappens) {
  const Trace trace = execute(coin, coin_that([] { return "tails"; }));
  EXPECT_THAT(trace.findings, IsEmpty());
  EXPECT_EQ(share_of(trace.suite, "transitions", Counting::happened), "2 of 12");
  EXPECT_THAT(
      gaps_in(trace.suite, Counting::happened),
      Contains(
          "toss with the outcome heads from count=0, side=edge: the outcome heads is allowed, but did not "
          "happen in 10 attempts"));
}

TEST_F(Execution, AnOutcomeThatIsNotAllowedFailsEvenOnce) {
  int tosses = 0;
  const Trace trace = execute(coin, coin_that([&] {
                                return ++tosses == 2 ? "lost" : tosses % 3 == 0 ? "tails" : "heads";
                              }));
  ASSERT_EQ(trace.findings.size(), 1);
  EXPECT_TRUE(fails(trace.findings[0], FailOn::difference));
  EXPECT_EQ(trace.findings[0].headline,
            R"(after `do toss`, side is "lost", but the model says "heads or tails")");
}

const std::string ring =
    "variables: {n: 0..5}\nstimuli: {next: n = (n + 1) % 6, skip: n = (n + 2) % 6, look: {}}\n";

Behaviour ring_where(
    const std::function<bool(const std::string& stimulus, int n, const std::string& before)>& sticks) {
  return [sticks, before = std::string()](const std::string& stimulus, Values& variables) mutable {
    const int n = stimulus == "start" ? 0 : std::stoi(variables["n"]);
    const int by = sticks(stimulus, n, std::exchange(before, stimulus)) ? 0
                   : stimulus == "next"                                 ? 1
                   : stimulus == "skip"                                 ? 2
                                                                        : 0;
    variables["n"] = std::to_string((n + by) % 6);
  };
}

TEST_F(Execution, WhatAFailureCutOffIsCoveredAnotherWay) {
  const Behaviour faulty =
      ring_where([](auto& stimulus, int n, auto&) { return stimulus == "next" && n == 2; });
  const Trace trace = execute(ring, faulty);
  EXPECT_EQ(share_of(trace.suite, "transitions", Counting::happened), "17 of 18");
  EXPECT_EQ(gaps_in(trace.suite, Counting::happened), Words{"next from n=2: next fails there"});
  ASSERT_EQ(trace.findings.size(), 1);
  EXPECT_EQ(test_name(trace.suite, trace.gui, trace.findings[0].step), "do skip > do next");
  EXPECT_NE(share_of(execute(ring, faulty, false).suite, "transitions", Counting::happened), "17 of 18");
}

TEST_F(Execution, AShortenedFailureKeepsTheStepsThatItNeeds) {
  const Trace trace = execute(ring + "cover: pairs", ring_where([](auto& stimulus, int n, auto& before) {
                                return stimulus == "skip" && n == 4 && before == "look";
                              }));
  ASSERT_EQ(trace.findings.size(), 1);
  EXPECT_EQ(test_name(trace.suite, trace.gui, trace.findings[0].step),
            "do skip > do skip > do look > do skip");
}

TEST_F(Execution, AShortenedFailureLosesTheStepsThatItDoesNotNeed) {
  const Trace trace = execute(
      "variables: {n: 0..4, seen: boolean}\nstimuli: {next: {guard: n < 4 && !seen, effect: n++}, look: seen "
      "= true}\n"
      "cover: [{states: n}]\nconstraints: {end: seen}",
      [](const std::string& stimulus, Values& variables) {
        const int n = stimulus == "start" ? 0 : std::stoi(variables["n"]);
        variables["n"] = std::to_string(stimulus == "next" ? n + 1 : n);
        variables["seen"] = stimulus == "look" && n < 2 ? "true" : "false";
      });
  ASSERT_EQ(trace.findings.size(), 1);
  EXPECT_EQ(test_name(trace.suite, trace.gui, trace.findings[0].step), "do next > do next > do look");
}

TEST_F(Execution, AUsersCheckTakesThePlaceOfEquality) {
  const auto off_by = [](const char* fraction) {
    return [fraction](const std::string& stimulus, Values& variables) {
      const int count = stimulus == "start" ? 0 : std::stoi(variables["count"]) + (stimulus == "up" ? 1 : -1);
      variables["count"] = std::to_string(count) + fraction;
    };
  };
  const std::string checked = counter + "checks: {count: Math.abs(observed - expected) < 0.1}";
  EXPECT_EQ(execute(counter, off_by(".01")).findings.size(), 1);
  EXPECT_EQ(execute(checked, off_by(".01")).findings.size(), 0);
  EXPECT_EQ(execute(checked, off_by(".5")).findings.size(), 1);
}

}  // namespace
}  // namespace dart

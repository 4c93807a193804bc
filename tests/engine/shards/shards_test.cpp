// Shards, once merged, must be indistinguishable from one run.
#include <format>

#include "engine/documents/shard_document.h"
#include "engine/documents/trace_document.h"
#include "engine/run/approval.h"
#include "engine/shards/merge.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "tests/engine/fake/bench.h"
#include "tests/engine/fake/dice.h"
#include "tests/non_empty.h"
#include "tests/temporary_folder.h"

namespace dart {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

class Shards : public Bench {
 protected:
  void SetUp() override {
    settings.tests.lengths = {{1, all_sequences}, {2, all_sequences}, {3, 60}};
    record();
  }

  FinishedShard run_shard(Shard shard, bool recording = false) {
    RunSettings own = settings;
    own.shard = shard;
    const Baseline stored = baseline();
    RunResult result;
    with_executor([&](Executor& executor) {
      result = recording ? dart::record(executor, own)
                         : compare(executor, stored, Selection(stored.suite.size(), true), own);
    });
    const TemporaryFolder folder;
    write_file(folder / "trace.xml", trace_document(result.trace));
    write_file(folder / "shard.xml", shard_document(*result.shard));
    const Trace trace = read_trace_document(folder / "trace.xml");
    return {std::to_string(shard.number), trace, read_shard_document(folder / "shard.xml", trace)};
  }

  Trace run_in_shards(int count, bool recording = false) {
    std::vector<FinishedShard> shards;
    for (int number = count; number >= 1; --number) shards.push_back(run_shard({number, count}, recording));
    check_shards(shards);
    return merge_shards(shards, recording ? empty_baseline(settings.oracle) : baseline()).trace;
  }

  static std::set<std::string> verdicts_of(const Trace& trace) {
    std::set<std::string> verdicts;
    for (const StepIndex step : non_empty(reported_steps(trace))) {
      const StepResult& result = trace.results[step];
      verdicts.insert(std::format("{}: {} {}", test_name(trace.suite, trace.gui, step),
                                  name_of(result.verdict),
                                  result.finding ? trace.findings[*result.finding].id : ""));
    }
    return verdicts;
  }

  [[nodiscard]] Documents after_approving(const Trace& trace) const {
    std::vector<bool> chosen;
    std::ranges::transform(trace.findings, std::back_inserter(chosen), is_approvable);
    return baseline_documents(dart::approve(baseline(), trace, chosen));
  }

  Trace expect_as_one_run() {
    const Trace whole = run();
    Trace merged = run_in_shards(4);
    EXPECT_EQ(findings_of(merged), findings_of(whole));
    EXPECT_THAT(verdicts_of(merged), testing::ContainerEq(verdicts_of(whole)));
    EXPECT_EQ(merged.left_out, 0);
    EXPECT_EQ(after_approving(merged), after_approving(whole));
    return merged;
  }

  static void expect_refusal(std::vector<FinishedShard> shards, const std::string& reason) {
    EXPECT_THAT([&] { check_shards(shards); }, ThrowsMessage<Error>(HasSubstr(reason)));
  }
};

TEST(Share, CoversEveryStepAndEachLeafOnce) {
  for (int seed = 0; seed < 6; ++seed) {
    const Suite suite = Dice(seed).suite(600);
    const int count = seed + 1;
    std::vector<int> takers(suite.size());
    for (int number = 1; number <= count; ++number) {
      const Selection share = share_of(suite, {number, count});
      for (StepIndex step = 1; step < suite.size(); ++step) takers[step] += share[step] ? 1 : 0;
    }
    for (StepIndex step = 1; step < suite.size(); ++step) {
      EXPECT_GE(takers[step], 1);
      EXPECT_TRUE(takers[step] == 1 || !suite[step].children.empty());
    }
  }
}

TEST(Share, IsNamedFromOne) {
  EXPECT_EQ(to_text(parse_shard("2/4")), "2/4");
  for (const char* text :
       {"0/4", "5/4", "1", "1/0", "/", "", "a/b", "1/2/3", "1x/2", "-1/2", "1/99999999999"})
    EXPECT_THROW(parse_shard(text), Error) << text;
}

TEST_F(Shards, EachTakeAboutTheirShareOfAPassingRun) {
  settings.tests.lengths[4] = 600;
  record();
  const std::size_t tests = baseline().suite.test_count();
  for (int number = 1; number <= 4; ++number)
    EXPECT_LT(run_shard({number, 4}).trace.suite.test_count(), tests * 35 / 100);
  EXPECT_THAT(expect_as_one_run().findings, IsEmpty());
}

TEST_F(Shards, MayBeMoreThanTheTests) {
  settings.tests = {.lengths = {{1, all_sequences}}, .across = 0, .explore = 0};
  record();
  EXPECT_EQ(verdicts_of(run_in_shards(30)), verdicts_of(run()));
}

TEST_F(Shards, FindOneCauseOnce) {
  gui["Main/Add"].action = [](Turn& turn) { turn.memory["count"] += 2; };
  const Trace merged = expect_as_one_run();
  ASSERT_THAT(merged.findings, testing::Not(IsEmpty()));
  EXPECT_GT(merged.findings.front().cold_showings, 0);
}

TEST_F(Shards, TestANewWidgetSoThatItCanBeApproved) {
  gui.add_counter("Preferences/More", "count");
  gui.add("Main/Help/Credits", Role::menu_item, opens("About"));
  approve(expect_as_one_run());
  EXPECT_GT(tests_with("click Preferences/More", baseline().suite), 1);
  EXPECT_THAT(run_in_shards(3).findings, IsEmpty());
}

TEST_F(Shards, FollowRenames) {
  gui.move("Main/Add", "Main/Plus");
  gui.move("About/Close", "About/Dismiss");
  approve(expect_as_one_run());
  EXPECT_EQ(baseline().gui.renames.size(), 2);
  EXPECT_THAT(run_in_shards(3).findings, IsEmpty());
}

TEST_F(Shards, FollowAWidgetIntoANewDialog) {
  gui.add_counter("Preferences/Extra", "count");
  record();
  gui.add("Advanced", Role::dialog);
  gui.add("Advanced/Done", Role::button, gui["Preferences/Cancel"].action);
  gui.add("Preferences/More", Role::button, opens("Advanced"));
  gui.move("Preferences/Extra", "Advanced/Extra");
  approve(expect_as_one_run());
  EXPECT_THAT(run().findings, IsEmpty());
}

TEST_F(Shards, TakeUpANewScenario) {
  settings.tests.scenarios.emplace_back("other");
  approve(expect_as_one_run());
  EXPECT_THAT(run().findings, IsEmpty());
}

TEST_F(Shards, BlameTheTestsOfARemovedWidgetOnItsRemoval) {
  gui.remove("Main/Reset");
  EXPECT_GT(tests_with(Verdict::blocked, expect_as_one_run()), 0);
}

TEST_F(Shards, KnowACrashUntilItIsFixed) {
  const Control::Action sound = gui["Main/Reset"].action;
  gui["Main/Reset"].action = [sound](Turn& turn) {
    turn.memory["count"] > 0 ? turn.crash_in("reset") : sound(turn);
  };
  approve(expect_as_one_run());
  EXPECT_THAT(findings_of(expect_as_one_run()), testing::ElementsAre(testing::StartsWith("known crash")));
  gui["Main/Reset"].action = sound;
  EXPECT_THAT(findings_of(expect_as_one_run()), testing::ElementsAre(testing::StartsWith("fixed crash")));
}

TEST_F(Shards, MaskWhatNowVaries) {
  gui["Main/Wrap"].look = [](const Memory& memory, Widget& widget) {
    widget.set(Property::text, std::format("Took {} ms", memory.value("took")));
  };
  gui["Main/Reset"].action = [](Turn& turn) { turn.memory["count"] = turn.memory["took"] = 0; };
  record();
  gui["Main/Reset"].action = [](Turn& turn) {
    turn.memory["count"] = 0;
    turn.memory["took"] = never_the_same();
  };
  const Trace merged = run_in_shards(4);
  EXPECT_THAT(findings_of(merged), testing::ElementsAre("failing varies at click Main/Reset"));
  approve(merged);
  EXPECT_THAT(run_in_shards(4).findings, IsEmpty());
}

TEST_F(Shards, RecordTheBaselineOfOneRun) {
  settings.tests = {.lengths = {{1, all_sequences}, {2, all_sequences}}, .explore = 300};
  gui["About/Close"].action = crashes_in("close");
  const Trace whole = record();
  const Trace merged = run_in_shards(3, true);
  EXPECT_EQ(verdicts_of(merged), verdicts_of(whole));
  EXPECT_EQ(baseline_documents(baseline_of(merged, settings)), documents);
}

TEST_F(Shards, ThatRecordMakeUpForTestsWhichCannotRun) {
  const auto longest_in = [](const Trace& trace) {
    int tests = 0;
    for (StepIndex step = 1; step < trace.suite.size(); ++step)
      tests += trace.suite[step].purpose == Purpose::matrix && trace.suite[step].length == 3 ? 1 : 0;
    return tests;
  };
  gui["Main/Reset"].look = [](const Memory& memory, Widget& widget) {
    if (memory.value("count") > 1) widget.set(Property::disabled, flag_set);
  };
  settings.tests.lengths[3] = 150;
  const int wanted = longest_in(record());
  const Trace merged = run_in_shards(4, true);
  EXPECT_EQ(longest_in(merged), wanted);
  documents = baseline_documents(baseline_of(merged, settings));
  EXPECT_THAT(run().findings, IsEmpty());
}

TEST_F(Shards, MustBeAllOfOneRunOnceEach) {
  const FinishedShard first = run_shard({1, 2});
  const FinishedShard second = run_shard({2, 2});
  expect_refusal({first}, "shard 2/2 is missing");
  expect_refusal({first, second, first}, "shard 1/2 is in both");
  expect_refusal({first, run_shard({2, 3})}, "they are shards 1/2 and 2/3");
  expect_refusal({first, run_shard({2, 2}, true)}, "one recorded and one compared");
  FinishedShard other = second;
  other.trace.baseline = "another";
  expect_refusal({first, other}, "different baselines");
  settings.oracle.ignore = {"Main/Count"};
  expect_refusal({first, run_shard({2, 2})}, "differ under `oracle`");
  progress.steps_left = 3;
  expect_refusal({first, run_shard({2, 2})}, "was cancelled");
}

}  // namespace
}  // namespace dart

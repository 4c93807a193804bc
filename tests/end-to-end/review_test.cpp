// Approving changes, and the baseline's life in git.
#include "tests/end-to-end/user_project.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Review : public UserProject {
 protected:
  void SetUp() override {
    tests = "{lengths: {1: all, 2: 30}, verbs: [click, menu], across: 0, explore: 0}";
    build("");
    run(0);
  }

  void build(const std::string& variant) { use(fixture("conformance-qt6"), variant); }

  void approve_on_branch(const std::string& variant) {
    git({"switch", "--create", variant, "main"});
    build(variant);
    run(1);
    succeed({"approve"});
    commit();
  }
};

TEST_F(Review, ApproveTakesOnlyWhatIsNamedAndCrashesOnlyOnRequest) {
  build("crash,wrong-text,missing-dialog");
  EXPECT_EQ(run(1).findings.size(), 3);
  EXPECT_THAT(dart_ci({"approve", "*Nothing*"}), ExitsSaying(2, "nothing was approved"));
  succeed({"approve", "Main/Count"});
  EXPECT_THAT(findings_of(run(1)), ElementsAre(HasSubstr("crash"), HasSubstr("About")));
  EXPECT_THAT(succeed({"approve"}), HasSubstr("only with --crashes"));
  EXPECT_THAT(findings_of(run(1)), ElementsAre("failing crash at click Main/Reset"));
  succeed({"approve", "--crashes"});
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(0, "KNOWN"));
  build("wrong-text,missing-dialog");
  EXPECT_THAT(dart_ci({"run", "--filter", "click Main/Reset"}), ExitsSaying(0, "FIXED"));
}

TEST_F(Review, ApproveRefusesARunAgainstAnotherBaseline) {
  build("wrong-text");
  run(1);
  succeed({"run", "--record", "--out", "elsewhere"});
  const Documents recorded = baseline_files();
  EXPECT_THAT(dart_ci({"approve"}), ExitsSaying(2, "another baseline"));
  EXPECT_EQ(baseline_files(), recorded);
}

TEST_F(Review, ANewButtonCannotBeApprovedFromARunThatMadeNoTestsForIt) {
  build("extra-button");
  run(1, {"--filter", "click Main/Add"});
  EXPECT_THAT(dart_ci({"approve"}), ExitsSaying(2, "run the whole suite first"));
  EXPECT_EQ(read_file(folder / "dart-out/baseline.patch"), "");
}

TEST_F(Review, AConflictIsSettledByTakingEitherSideAndApproving) {
  start_repository();
  approve_on_branch("extra-button");
  approve_on_branch("other-button");
  build("extra-button,other-button");
  for (const char* side : {"extra-button", "other-button"}) {
    git({"restore", "--staged", "--worktree", "--source", side, "dart-baseline"});
    git({"clean", "--force", "dart-baseline"});
    EXPECT_EQ(run(1).findings.size(), 1) << side;
    succeed({"approve"});
    EXPECT_THAT(findings_of(run(0)), IsEmpty()) << side;
  }
}

TEST_F(Review, ThePatchDoesWhatApproveDoes) {
  start_repository();
  // These change files, add one and remove some.
  build("wrong-text,extra-button,missing-dialog");
  run(1);
  git({"apply", "dart-out/baseline.patch"});
  const Documents patched = baseline_files();
  git({"restore", "dart-baseline"});
  git({"clean", "--force", "dart-baseline"});
  succeed({"approve"});
  EXPECT_EQ(patched, baseline_files());
  EXPECT_THAT(findings_of(run(0)), IsEmpty());
}

TEST_F(Review, BranchesThatEachAddAButtonMergeAndPass) {
  start_repository();
  approve_on_branch("extra-button");
  approve_on_branch("other-button");
  git({"merge", "--no-edit", "extra-button"});
  build("extra-button,other-button");
  const Trace trace = run(0);
  EXPECT_THAT(findings_of(trace), IsEmpty());
  for (const char* event : {"click Main/Subtract", "click Main/Double"})
    EXPECT_GT(tests_with(event, trace.suite), 0) << event;
}

TEST_F(Review, BranchesThatChangeDifferentPartsMergeAndPass) {
  start_repository();
  approve_on_branch("relabel");
  approve_on_branch("missing-dialog");
  git({"merge", "--no-edit", "relabel"});
  build("relabel,missing-dialog");
  EXPECT_THAT(findings_of(run(0)), IsEmpty());
}

}  // namespace
}  // namespace dart

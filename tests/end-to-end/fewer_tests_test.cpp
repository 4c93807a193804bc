// `reduce`, `run --reduced` and `run --changed`, on an application that each test compiles.
#include "engine/documents/baseline_folder.h"
#include "engine/support/text.h"
#include "tests/end-to-end/user_project.h"

namespace dart {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

class FewerTests : public UserProject {
 protected:
  void record(const std::string& compiler_flags) {
    flags_ = compiler_flags;
    write_file(folder / "status.c", read_file(SOURCE_DIR "/tests/end-to-end/subjects/status.c"));
    write_file(folder / "notes.md", "Notes\n");
    compile();
    tests = "{lengths: {1: all, 2: all}, verbs: [click], across: 0, explore: 0}";
    use("./status");
    git({"init", "--initial-branch=main"});
    git({"add", "status.c", "notes.md"});
    git({"commit", "--message=Start"});
    run(0);
  }

  void edit(std::string_view from, std::string_view to) {
    std::string source = read_file(folder / "status.c");
    ASSERT_THAT(source, HasSubstr(from));
    replace_all(source, from, to);
    write_file(folder / "status.c", source);
    compile();
  }

  void compile() const {
    EXPECT_THAT(
        run_tool({"sh", "-c", "gcc " + flags_ + " -o status status.c $(pkg-config --cflags --libs gtk+-3.0)"},
                 folder.path()),
        ExitsSaying(0, ""));
  }

  // Cuts the suite down to the single events and these pairs, reduces it, and returns what was dropped for
  // what.
  std::map<std::string, std::string> dropped_among(const std::set<std::string>& pairs,
                                                   const std::string& strategy) {
    if (!whole_) whole_ = baseline();
    Baseline cut = *whole_;
    cut.suite =
        subset(cut.suite, select_tests(cut.suite, [&](StepIndex step) {
                 return cut.suite[step].length < 2 || pairs.contains(name_in(cut, cut.suite[step].id));
               }));
    store_documents(folder / "dart-baseline", baseline_documents(cut), TemporaryFolder().path());
    succeed({"reduce", "--strategy", strategy});
    std::map<std::string, std::string> dropped;
    for (const auto& [test, stand_in] : baseline().stand_ins)
      dropped[name_in(cut, test)] = name_in(cut, stand_in);
    return dropped;
  }

  static std::string name_in(const Baseline& baseline, StepId test) {
    std::string name = test_name(baseline.suite, baseline.gui, *baseline.suite.find(test));
    replace_all(name, "click Main/", "");
    return name;
  }

 private:
  std::string flags_;
  std::optional<Baseline> whole_;
};

TEST_F(FewerTests, ContainmentTellsApartBranchesAndThreadsWhereCallStacksDoNot) {
  record("--coverage -finstrument-functions");
  const auto by_stacks = dropped_among({"Online > Draw", "Busy > Draw"}, "call-stacks");
  EXPECT_EQ(by_stacks.count("Online > Draw") + by_stacks.count("Busy > Draw"), 1);
  EXPECT_THAT(dropped_among({"Busy > Draw", "Busy > Connect"}, "containment"), IsEmpty());
  EXPECT_THAT(
      dropped_among({"Online > Draw", "Busy > Draw", "Online > Connect", "Busy > Count"}, "containment"),
      testing::ElementsAre(testing::Pair("Connect", "Online > Connect"),
                           testing::Pair("Count", "Busy > Count"), testing::Pair("Draw", "Online > Draw")));
  EXPECT_THAT(read_file(folder / "dart-out/reduction.txt"),
              HasSubstr("click Main/Connect  (handled by connect_to_peer)"));
}

TEST_F(FewerTests, TheDefaultNeedsOnlyCoverageAndStillFindsAFaultThatNeedsTwoEvents) {
  record("--coverage");
  EXPECT_THAT(dart_ci({"reduce", "--strategy", "containment"}),
              ExitsSaying(2, "without -finstrument-functions"));
  const std::size_t whole = baseline().suite.test_count();
  succeed({"reduce"});
  EXPECT_EQ(baseline().suite.test_count(), whole);
  const Trace reduced = run(0, {"--reduced"});
  EXPECT_GT(reduced.left_out, 0);
  EXPECT_EQ(reduced.suite.test_count() + reduced.left_out, whole);

  edit("\"red\"", "\"blue\"");
  run(1, {"--reduced"});
  const Documents before = baseline_files();
  EXPECT_THAT(dart_ci({"reduce"}), ExitsSaying(1, "was not reduced"));
  EXPECT_EQ(baseline_files(), before);
}

TEST_F(FewerTests, APlainBuildIsToldWhatItLacks) {
  record("");
  EXPECT_THAT(dart_ci({"reduce"}), ExitsSaying(2, "without --coverage"));
  EXPECT_THAT(run(0, {"--changed"}).notes, Contains(HasSubstr("there is no map")));
  EXPECT_THAT(dart_ci({"run", "--changed=nowhere"}), ExitsSaying(2, "names no commit"));
}

TEST_F(FewerTests, ChangedRunsWhatExecutesTheEditedFunction) {
  record("--coverage");
  edit("fill(\"grey\")", "fill(\"black\")");
  const Trace untouched = run(0, {"--changed"});
  EXPECT_TRUE(untouched.untouched);
  EXPECT_THAT(untouched.notes, Contains("No test reaches sign_off."));
  succeed({"report"});

  // It shows only at a later step, and is committed meanwhile.
  edit("GPOINTER_TO_INT(wanted)", "wanted == NULL");
  git({"commit", "--all", "--message=Change the status"});
  const Trace failed = run(1, {"--changed"});
  EXPECT_GT(failed.left_out, 0);
  EXPECT_THAT(failed.notes, Contains(HasSubstr("set_status, sign_off.")));
  // A run that fails leaves no map, by which the fault would then pass as unchanged.
  run(1);
  run(1, {"--changed=HEAD"});
}

TEST_F(FewerTests, ChangedSelectsTestsThatRunTheFunctionInAForkedChild) {
  record("--coverage");
  edit("static void draw(void) {",
       "static int convert(void) {\n  return 0;\n}\n\nstatic void draw(void) {\n"
       "  if (fork() == 0) _exit(convert());\n  wait(&status);");
  git({"commit", "--all", "--message=Convert in a child"});
  run(0, {"--record"});
  edit("  return 0;", "  return 1;");
  EXPECT_GT(run(1, {"--changed"}).left_out, 0);
}

TEST_F(FewerTests, ChangedRunsEverythingForWhatItCannotTrace) {
  record("--coverage");
  const auto reason = [&] {
    const Trace trace = run(0, {"--changed"});
    EXPECT_EQ(trace.left_out, 0);
    return trace.notes;
  };
  write_file(folder / "notes.md", "More notes\n");
  compile();
  EXPECT_THAT(reason(), Contains(HasSubstr("notes.md is not a compiled source file")));
  // That whole run has mapped the work tree as it is, with nothing committed.
  EXPECT_TRUE(run(0, {"--changed"}).untouched);
  edit("VERTICAL, 0", "VERTICAL, 1");
  EXPECT_THAT(reason(), Contains(HasSubstr("main may run at start-up")));
}

TEST_F(FewerTests, ChangedFindsAFaultInAFunctionThatWasInlined) {
  record("--coverage -O2");
  edit("total == 250000", "total == 250001");
  run(1, {"--changed"});
}

}  // namespace
}  // namespace dart

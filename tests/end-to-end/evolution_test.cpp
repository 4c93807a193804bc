// A real GUI that changes. benchmarks/repair takes it through all of its twenty changes.
#include "tests/end-to-end/user_project.h"

namespace dart {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Evolving : public UserProject {
 protected:
  void SetUp() override {
    tests = "{lengths: {1: all, 2: 40}, verbs: [click, menu], across: 0, explore: 0}";
    build("");
  }

  void build(const std::string& changes) { use(fixture("evolving-qt"), changes); }
};

TEST_F(Evolving, BranchesThatChangeNeighbouringWidgetsMergeAndPass) {
  run(0);
  start_repository();
  for (const char* changes : {"add-button,relabel-option", "neighbours"}) {
    git({"switch", "--create", changes, "main"});
    build(changes);
    run(1);
    succeed({"approve"});
    commit();
  }
  git({"merge", "--no-edit", "add-button,relabel-option"});
  build("add-button,relabel-option,neighbours");
  const Trace trace = run(0);
  EXPECT_THAT(findings_of(trace), IsEmpty());
  for (const char* event : {"click Main/Triple", "click Main/Treble"})
    EXPECT_GT(tests_with(event, trace.suite), 0) << event;
}

TEST_F(Evolving, TestsFollowAWidgetIntoANewDialogAndFindItsRegression) {
  run(0);
  build("split-options,regression");
  const Trace trace = run(1);
  EXPECT_THAT(trace.notes, Contains(HasSubstr("Options/Backup has moved to Options.Saving/Backup")));
  EXPECT_THAT(headlines_of(trace), ElementsAre(HasSubstr("Options/"), HasSubstr("Wrong result")));
}

TEST_F(Evolving, CorrectionsAndExpectationsUseLabels) {
  sections = R"(corrections:
  rename: {"*/Add": Plus}
  drop: ["*/Help", "*/Nothing"]
expectations: {event: "*/Double", after: 'Main/Status contains "Total"'})";
  build("reorder-main,regression");
  const Trace trace = run(1);
  EXPECT_THAT(findings_of(trace), ElementsAre("failing expectation at click Main/Double"));
  EXPECT_EQ(trace.findings.at(0).screenshots.size(), 2);
  EXPECT_THAT(dart_ci({"replay", trace.findings.at(0).id}), ExitsSaying(1, "Wrong result"));
  EXPECT_GT(tests_with("click Main/Plus", trace.suite), 0);
  EXPECT_EQ(tests_with("menu Main/Help", trace.suite), 0);
  EXPECT_THAT(trace.notes, Contains(HasSubstr("\"*/Nothing\" matches no widget")));
}

}  // namespace
}  // namespace dart

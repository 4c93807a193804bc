// What every template relies on: shards, gates and `dart-ci job`.
#include <format>

#include "engine/documents/tracefile.h"
#include "tests/ci-templates/team_project.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Job : public TeamProject {
 protected:
  Job() {
    variables.insert(
        {{"DART_CI_BUILD", "make"}, {"DART_CI_COMMAND", "build/counter"}, {"DART_CI_ARGUMENTS", "--jobs 1"}});
  }

  [[nodiscard]] std::set<std::string> covered_lines(const std::string& out) const {
    std::set<std::string> covered;
    for (const auto& [file, lines] : non_empty(line_counts_of(read_file(project / out / "coverage.info")))) {
      for (const auto& [line, count] : lines) covered.insert(std::format("{}:{} {}", file, line, count > 0));
    }
    return covered;
  }
};

TEST_F(Job, MergesShardsThatWereBuiltInOtherFolders) {
  record();
  edit("add_button(box, \"Reset\", reset);",
       "add_button(box, \"Clear\", reset);\n  add_button(box, \"Up\", add);");
  variables["DART_CI_COVERAGE"] = "true";
  EXPECT_THAT(shell("DART_CI_OUT=whole dart-ci job && false"), exits(1, "FAILED"));
  succeed(R"(rm -r build
    for number in 1 2; do
      git clone . "../machine $number/checkout"
      (cd "../machine $number/checkout"; DART_CI_SHARD=$number/2 dart-ci job) || true
      mkdir -p shards && mv "../machine $number/checkout/dart-out" shards/$number && rm -rf "../machine $number"
    done)");
  EXPECT_THAT(shell("dart-ci merge shards/1"), exits(2, "shard 2/2 is missing"));
  EXPECT_THAT(shell("dart-ci merge shards shards/2"), exits(2, "shard 2/2 is in both"));
  EXPECT_THAT(shell("dart-ci merge shards/1 shards/2 --out shards/1"), exits(2, "choose another --out"));
  EXPECT_THAT(shell("dart-ci merge shards"), exits(1, "Line coverage"));

  EXPECT_EQ(covered_lines("dart-out"), covered_lines("whole"));
  EXPECT_EQ(trace_in("dart-out").code.at(0).covered_by_length,
            trace_in("whole").code.at(0).covered_by_length);
  EXPECT_THAT(read_file(project / "dart-out/cobertura.xml"), HasSubstr(R"(filename="counter.c")"));
  EXPECT_THAT(read_file(project / "whole/baseline.patch"), HasSubstr("Main/Up"));
  succeed(R"(
    for out in whole dart-out; do
      grep -o '<testcase .* time' $out/junit.xml | sort > $out.tests
      grep -v '^\(---\|+++\)' $out/baseline.patch > $out.patch
    done
    cmp whole.tests dart-out.tests && cmp whole.patch dart-out.patch
    diff <(cd whole; find findings | sort) <(cd dart-out; find findings | sort)
    dart-ci approve)");
}

TEST_F(Job, RecordsInShardsAndHoldsTheMergeToItsGates) {
  succeed(
      "make; for shard in 1 2; do dart-ci run -j1 --shard $shard/2 --out shards/$shard -- build/counter; "
      "done");
  EXPECT_FALSE(exists(project / "dart-baseline"));
  EXPECT_THAT(shell("dart-ci merge shards --min-event-coverage 100% --min-event-coverage 2:100"),
              exits(0, "RECORDED"));
  succeed("dart-ci run -j1 --baseline one --out one-out -- build/counter && diff -r one dart-baseline");

  EXPECT_THAT(shell("dart-ci report --min-event-coverage 3:1"),
              exits(1, "GATE  event coverage at length 3 is 0.0%"));
  EXPECT_THAT(read_file(project / "dart-out/junit.xml"), HasSubstr(R"(<failure type="gate")"));
  EXPECT_THAT(shell("dart-ci report --min-line-coverage 1"), exits(2, "none was measured"));
  EXPECT_THAT(shell("dart-ci report --min-line-coverage 101"), exits(2, "is no percentage"));
}

TEST_F(Job, ComparesWithTheTargetsBuildWhoseCrashesAreKnown) {
  crash_in_reset();
  succeed("git clone --bare . ../origin.git && git remote add origin ../origin.git && git switch -c change");
  succeed("git branch -D main");
  count_in_twos();
  variables.insert({{"DART_CI_AGAINST", "main"}, {"CI", "true"}});
  EXPECT_THAT(shell("dart-ci job", {{"DART_CI_LABELS", "no-gui-change"}}),
              exits(1, "add the label \"gui-change\""));
  EXPECT_THAT(findings_of(trace_in("dart-out")),
              ElementsAre("failing difference at click Main/Add", StartsWith("known crash")));
  EXPECT_THAT(shell("dart-ci job", {{"DART_CI_LABELS", "urgent, gui-change"}}), exits(0, "tolerated"));
  edit("show(count - 1);", "abort();");
  EXPECT_THAT(shell("dart-ci job", {{"DART_CI_LABELS", "gui-change"}}), exits(1, "SIGABRT"));
  EXPECT_EQ(succeed("git status --short; git worktree list | wc -l"), "1\n");
}

TEST_F(Job, RefusesWhatWouldTestNothing) {
  EXPECT_THAT(shell("dart-ci job"), exits(2, "there is no baseline in dart-baseline"));
  EXPECT_THAT(shell("dart-ci job --baseline other"), exits(2, "there is no baseline in other"));
  EXPECT_THAT(shell("DART_CI_RECORD=true DART_CI_BUILD='false; make' dart-ci job"), exits(2, "build of"));
  EXPECT_THAT(shell("DART_CI_RECORD=yes dart-ci job"), exits(2, "write true or false"));
  EXPECT_THAT(shell("DART_CI_ARGUMENTS=--coold dart-ci job"), exits(2, "--coold"));
  EXPECT_THAT(
      shell("DART_CI_AGAINST=main DART_CI_BUILD=true DART_CI_COMMAND=\"'$PWD/build/counter'\" dart-ci job"),
      exits(2, "compared with itself"));
}

}  // namespace
}  // namespace dart

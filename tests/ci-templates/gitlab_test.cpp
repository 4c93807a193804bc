// Runs the template's jobs under gitlab-ci-local, each in a copy of the project.
#include "tests/ci-templates/team_project.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using testing::HasSubstr;

using GitLab = TeamProject;

TEST_F(GitLab, RunsShardsAndMergesThem) {
  REQUIRE_PACKAGE(has("gitlab-ci-local"), "gitlab-ci-local");
  record();
  write_file(project / ".gitlab-ci.yml", R"(include:
  - local: gitlab/dart-ci.yml
    inputs:
      build: program=counter; make "build/$program"
      command: build/counter 'a $(touch ran) b'
      coverage: true
      arguments: -j1
  - local: gitlab/shards.yml
    inputs: {shards: 2}
)");
  succeed(R"(cp -r "$TEMPLATES/gitlab" . && git add . && git commit -m "Test the GUI")");
  crash_in_reset();
  // It needs a newer Node.js than Debian's.
  const ToolResult pipeline = shell(R"sh(PATH=$(dirname "$(command -v gitlab-ci-local)"):$PATH
    gitlab-ci-local --force-shell-executor --shell-isolation --concurrency 1 --no-color)sh");
  EXPECT_THAT(pipeline, exits(1, "FAILED  13 tests"));
  EXPECT_THAT(pipeline.output, testing::ContainsRegex("\ndart-ci +> Line coverage: [0-9]+\\.[0-9]%"));

  const Trace trace = trace_in("dart-out");
  EXPECT_THAT(findings_of(trace), testing::ElementsAre("failing crash at click Main/Reset"));
  EXPECT_THAT(trace.command, testing::ElementsAre("build/counter", "a $(touch ran) b"));
  const std::string screenshot = "dart-out/" + trace.findings.at(0).screenshots.back();
  EXPECT_THAT(read_file(project / "dart-out/junit.xml"), HasSubstr("[[ATTACHMENT|" + screenshot + "]]"));
  EXPECT_TRUE(exists(project / screenshot));
  EXPECT_THAT(read_file(project / "dart-out/cobertura.xml"), HasSubstr(R"(filename="counter.c")"));
}

TEST_F(GitLab, TheExampleGivesAQuickPipelineAndANightlyOne) {
  REQUIRE_PACKAGE(has("gitlab-ci-local"), "gitlab-ci-local");
  const std::string jobs = succeed(R"sh(PATH=$(dirname "$(command -v gitlab-ci-local)"):$PATH
    cp -r "$TEMPLATES" . && git add .
    sed -e '/project:/d; /ref:/d; s/^    file:/  - local:/' ci-templates/gitlab/example.gitlab-ci.yml > .gitlab-ci.yml
    for source in push schedule; do
      gitlab-ci-local --list-csv --variable CI_PIPELINE_SOURCE=$source | grep ';test;' | cut -d ';' -f 1 | sort | xargs
    done)sh");
  EXPECT_THAT(jobs,
              testing::MatchesRegex("dart-ci dart-ci-record\nnightly nightly-record nightly-shard.*4/4]\n"));
}

}  // namespace
}  // namespace dart

#include "tests/ci-templates/team_project.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using Jenkins = TeamProject;

// One test, since Groovy takes seconds to start.
TEST_F(Jenkins, TheStepRecordsFailsInShardsAndPublishesEitherWay) {
  REQUIRE_PACKAGE(has("groovy"), "groovy");
  const std::string log = succeed(R"sh(java=$(realpath "$(command -v java)")
    JAVA_HOME=${java%/bin/java} groovy "$STAND_INS" "$TEMPLATES/jenkins" "$PIPELINE")sh",
                                  {{"STAND_INS", SOURCE_DIR "/tests/ci-templates/jenkins_stand_ins.groovy"},
                                   {"JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"},
                                   {"PIPELINE", R"groovy(
    def inputs = [build: 'make', command: 'build/counter \'$(touch ran)\'', arguments: '-j1']
    dartCi(comand: 'build/counter')
    dartCi(inputs + [record: true])
    assert ['sh', '-c', "sed -i 's/count + 1/count + 2/' counter.c && git add . && git commit -m Twos"].execute().waitFor() == 0
    dartCi(inputs + [shards: 2, coverage: true])
  )groovy"}});

  std::size_t at = 0;
  for (const char* next :
       {"Jenkinsfile tests dart-baseline", "Jenkinsfile tests dart-nightly-baseline",
        "FAILURE dartCi has no input called comand", "RECORDED  13 tests",
        "artifacts:dart-out/**,dart-baseline/**", "SUCCESS", "FAILED  13 tests",
        "git apply dart-out/baseline.patch", "artifacts:dart-out/**, ",
        "junit [testResults:dart-out/junit.xml, testDataPublishers:[attachments]", "reportName:dart-out,",
        "reportFiles:index.html", "id:dart-out-coverage,", "enabledForFailure:true",
        "pattern:dart-out/cobertura.xml", "FAILURE dart-ci: the GUI tests failed"}) {
    ASSERT_NE(at = log.find(next, at), std::string::npos) << next << " should come next in:\n" << log;
  }
  EXPECT_THAT(trace_in("dart-out").command, testing::ElementsAre("build/counter", "$(touch ran)"));
}

}  // namespace
}  // namespace dart

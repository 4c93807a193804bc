// An application with a login and a database.
#include <format>

#include "tests/end-to-end/user_project.h"
#include "tests/fixtures/records/account.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Records : public UserProject {
 protected:
  void SetUp() override {
    variables = {std::string("RECORDS_PASSWORD=") + records::password};
    environment = "    DATABASE_PORT: ${database.port}";
    application = std::format(R"(  allow: {{read: ["{0}"]}}
  services:
    - name: database
      command: ["{0}", serve, "${{database.port}}"]
      reset: ["{0}", reset, "${{database.port}}"])",
                              fixture("records-database"));
    sections = R"(scenarios:
  application:
    steps: ['type Login/Password "${RECORDS_PASSWORD}"', click Login/Sign In])";
    tests = "{lengths: {1: all, 2: all, 3: all}, verbs: [click], explore: 0}";
    use(fixture("records-qt"));
  }
};

TEST_F(Records, PassTwiceWithTwoWorkersThoughTestsDeleteThem) {
  jobs = 2;
  EXPECT_THAT(run(0).masks, IsEmpty());
  std::string recorded;
  for (const auto& [name, content] : non_empty(baseline_files())) recorded += content;
  EXPECT_THAT(recorded, HasSubstr("Records: Ada Grace Edsger"));
  EXPECT_THAT(recorded, HasSubstr("Records: Ada\""));
  EXPECT_THAT(recorded, Not(HasSubstr("Waiting")));
  EXPECT_THAT(recorded, Not(HasSubstr("Timed out")));
  for (int again = 0; again < 2; ++again) {
    const Trace trace = run(0);
    EXPECT_THAT(findings_of(trace), IsEmpty());
    EXPECT_EQ(tests_with(Verdict::passed, trace), 1 + 2 + 4 + 8);
  }
}

TEST_F(Records, ThePasswordIsInNoOutput) {
  tests = "{lengths: {1: all}, verbs: [click], explore: 0}";
  use(fixture("records-qt"));
  run(0);
  use(fixture("records-qt"), "wrong");
  const ToolResult failed = dart_ci({"run"});
  const Trace trace = last_trace();
  ASSERT_THAT(findings_of(trace), ElementsAre("failing difference at click Main/Delete"));
  EXPECT_THAT(trace.findings[0].output, HasSubstr("login ${RECORDS_PASSWORD}"));
  const ToolResult replayed = dart_ci({"replay", trace.findings[0].id});
  EXPECT_THAT(failed.output + failed.errors + replayed.output + replayed.errors,
              Not(HasSubstr(records::password)));
  for (const auto& entry : non_empty(std::filesystem::recursive_directory_iterator(folder.path()))) {
    EXPECT_FALSE(entry.is_regular_file() && read_file(entry).find(records::password) != std::string::npos)
        << entry;
  }
}

TEST_F(Records, CannotBeTestedWithoutThePassword) {
  variables = {"--unset=RECORDS_PASSWORD"};
  EXPECT_THAT(dart_ci({"run"}), ExitsSaying(2, "RECORDS_PASSWORD"));
}

}  // namespace
}  // namespace dart

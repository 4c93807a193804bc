#include <gmock/gmock.h>

#include "dart-ci/configuration/recordings.h"
#include "tests/dart-ci/configuration/project_folder.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

using GuidanceKeys = ProjectFolder;

TEST_F(GuidanceKeys, AreRead) {
  const Configuration configuration = load(R"(
corrections:
  rename: {"Main/button#3": Bold}
  drop: "*/Advert"
  class: {click Main/Apply: termination}
  forbid: [click Main/Lock > ... > */Erase, [click Main/A, click Main/B]]
  text: {"*/Postcode": EC1A 1BB}
expectations:
  - {event: "*/Cut", when: Main/Editor is not read-only, after: ["*/Paste is enabled", Main/Editor changes]}
)");
  const Guidance& guidance = configuration.tests.guidance;
  ASSERT_EQ(configuration.oracle.corrections.size(), 2);
  EXPECT_EQ(configuration.oracle.corrections[0].name, "Bold");
  EXPECT_EQ(configuration.oracle.corrections[1].pattern, "*/Advert");
  EXPECT_THAT(guidance.classes, ElementsAre(Pair("click Main/Apply", EventClass::termination)));
  EXPECT_THAT(guidance.forbidden.at(0).events, ElementsAre("click Main/Lock", "...", "*/Erase"));
  EXPECT_EQ(guidance.forbidden.at(1).text, "click Main/A > click Main/B");
  EXPECT_THAT(guidance.text, ElementsAre(Pair("*/Postcode", ElementsAre("EC1A 1BB"))));
  EXPECT_EQ(guidance.expectations.at(0).after.at(1).widget, "Main/Editor");
}

TEST_F(GuidanceKeys, MistakesSayWhatToWrite) {
  const std::string mail = "mail:\n  from: a@example.invalid\n  to: b@example.invalid\n";
  for (const auto& [yaml, part] : std::map<std::string, std::string>{
           {"corrections: {forbid: [click Main/A, click Main/B]}", "tests.skip"},
           {"corrections: {class: {Main/A: terminaton}}", "Did you mean `termination`?"},
           {"corrections: {rename: {Main/A: 'B*'}}", "cannot name a widget"},
           {"expectations: [{event: Main/A}]", "expects nothing"},
           {"expectations: [{event: Main/A, before: Main/B changes}]", "under `after`"},
           {"expectations: [{event: Main/A, after: Main/B is enabeld}]", "is not a condition"},
           {mail, "`server` is missing"},
           {mail + "  server: https://localhost", "smtp://HOST:PORT"},
           {mail + "  server: smtp://me:hunter2@localhost", "no user or password"},
           {mail + "  server: localhost\n  password: hunter2", "${NAME}"},
           {mail + "  server: localhost\n  user: me\n  tls: false", "plain text"},
           {"mail: {server: localhost, from: a@b, to: \"a@b\\r\\nBcc: c@d\"}", "one bare address"}}) {
    EXPECT_THAT(error_of(yaml), AllOf(HasSubstr("dart-ci.yml:"), HasSubstr(part), Not(HasSubstr("hunter2"))));
  }
}

TEST_F(GuidanceKeys, RecordingsComeBackAsWrittenAndMayStartFromOneAnother) {
  const Sequence steps{Event(Verb::type, "Main/Name: #1", "a \"b\": 世界\n${PASSWORD}"),
                       Event(Verb::click, "Main/OK")};
  for (const SpyRecording& recording :
       std::vector<SpyRecording>{{"a", SpyRecording::Use::test, "b", steps},
                                 {"b", SpyRecording::Use::scenario, "c", {steps[1]}},
                                 {"c", SpyRecording::Use::scenario, "application", {steps[0]}}})
    write_file(recording_file(project, recording.name), recording_document(recording));
  const Configuration configuration = configuration_without_file(project);
  EXPECT_THAT(configuration.tests.scenarios, ElementsAre("application", "c", "b"));
  EXPECT_EQ(configuration.application.scenarios.at("b").steps, steps);
  EXPECT_EQ(configuration.tests.guidance.recordings.at(0).steps, steps);
  std::filesystem::remove(recording_file(project, "c"));
  EXPECT_THROW(configuration_without_file(project), Error);
}

}  // namespace
}  // namespace dart

#include <gmock/gmock.h>

#include "engine/support/text.h"
#include "tests/dart-ci/configuration/project_folder.h"

namespace dart {
namespace {

using namespace std::chrono_literals;
using Words = std::vector<std::string>;
using Paths = std::vector<std::filesystem::path>;
using ConfigurationFile = ProjectFolder;

TEST_F(ConfigurationFile, EmptyFileAndEmptyKeysGiveTheDefaults) {
  for (const char* yaml : {"", "# nothing yet\n", "---\napplication:\ntests:\n  lengths:\n  skip:\n---\n"}) {
    const Configuration loaded = load(yaml);
    EXPECT_EQ(loaded.application.project, project);
    EXPECT_TRUE(loaded.application.command.empty());
    EXPECT_EQ(loaded.tests.lengths, TestSettings().lengths);
    EXPECT_EQ(loaded.tests.scenarios, Words{"application"});
    EXPECT_FALSE(loaded.coverage.wanted);
  }
}

TEST_F(ConfigurationFile, AppliesMergeKeys) {
  const Configuration loaded =
      load("application:\n  environment: {A: own, <<: [{A: first, B: first}, {B: second, C: second}]}");
  EXPECT_THAT(loaded.application.environment,
              testing::ElementsAre(testing::Pair("A", "own"), testing::Pair("B", "first"),
                                   testing::Pair("C", "second")));
}

TEST_F(ConfigurationFile, ReadsTheApplication) {
  const Configuration loaded = load(R"(
application:
  command: [./build/notepad, --no-splash, a/b]
  environment: {THEME: light, LEVEL: 010, EMPTY: ""}
  home: tests/profile/
  files: [tests/sample.txt, src/main.cpp]
  date: real
  timeouts: {start: 2m, step: 500ms}
  sandbox: landlock
  allow: {loopback: true, folders: [build], read: src/main.cpp, session-bus: yes}
  services:
    - {name: db, command: tests/db --port 1, ready: [pg_isready], reset: [./reset]}
)");
  const ApplicationSettings& application = loaded.application;
  EXPECT_EQ(application.command, (Words{project / "build/notepad", "--no-splash", "a/b"}));
  EXPECT_EQ(application.environment,
            (std::map<std::string, std::string>{{"THEME", "light"}, {"LEVEL", "010"}, {"EMPTY", ""}}));
  EXPECT_EQ(application.home, project / "tests/profile");
  EXPECT_EQ(application.files, (Paths{project / "tests/sample.txt", project / "src/main.cpp"}));
  EXPECT_EQ(loaded.tests.files, (Words{"sample.txt", "main.cpp"}));
  EXPECT_FALSE(application.date);
  EXPECT_EQ(application.start_timeout, 2min);
  EXPECT_EQ(application.step_timeout, 500ms);
  EXPECT_EQ(application.sandbox.kind, SandboxKind::landlock);
  EXPECT_TRUE(application.sandbox.loopback);
  EXPECT_EQ(application.sandbox.writable, Paths{project / "build"});
  EXPECT_EQ(application.sandbox.readable, Paths{project / "src/main.cpp"});
  EXPECT_TRUE(application.session_bus);
  ASSERT_EQ(application.services.size(), 1);
  EXPECT_EQ(application.services[0].name, "db");
  EXPECT_EQ(application.services[0].command, (Words{project / "tests/db", "--port", "1"}));
  EXPECT_EQ(application.services[0].ready, Words{"pg_isready"});
  EXPECT_EQ(application.services[0].reset, Words{project / "reset"});
}

TEST_F(ConfigurationFile, ListsTheDefaultScenarioFirstAndOnce) {
  const Configuration loaded = load(R"(
scenarios:
  viewer: {arguments: --read-only, home: tests/profile}
  application:
    steps: ['type Login/Password "${PASSWORD}"', click Login/OK]
  admin:
)");
  EXPECT_EQ(loaded.tests.scenarios, (Words{"application", "admin", "viewer"}));
  const auto& scenarios = loaded.application.scenarios;
  EXPECT_EQ(scenarios.at("viewer").arguments, Words{"--read-only"});
  EXPECT_EQ(scenarios.at("viewer").home, project / "tests/profile");
  EXPECT_EQ(scenarios.at("application").steps,
            (Sequence{{Verb::type, "Login/Password", "${PASSWORD}"}, {Verb::click, "Login/OK"}}));
}

TEST_F(ConfigurationFile, ReadsTheTests) {
  const TestSettings tests = load(R"(
tests:
  lengths: &deep {3: 50}
  components: {Preferences: {2: all}, Print: *deep}
  count-menus: true
  verbs: [click, wait]
  skip: ["*/Help/*"]
  text: {"*/Age": [0, "a\nb"]}
  across: 0
  explore: 12
)")
                                 .tests;
  EXPECT_EQ(tests.lengths, (Lengths{{3, 50}}));
  EXPECT_EQ(tests.components.at("Preferences"), (Lengths{{2, all_sequences}}));
  EXPECT_EQ(tests.components.at("Print"), tests.lengths);
  EXPECT_TRUE(tests.count_menus);
  EXPECT_EQ(tests.verbs, (std::set{Verb::click, Verb::wait}));
  EXPECT_EQ(tests.skip, Words{"*/Help/*"});
  EXPECT_THAT(tests.text, testing::ElementsAre(testing::Pair("*/Age", Words{"0", "a\nb"})));
  EXPECT_EQ(tests.across, 0);
  EXPECT_EQ(tests.explore, 12);
}

TEST_F(ConfigurationFile, ReadsTheOracle) {
  const OracleSettings oracle = load(R"(
oracle:
  compare: complete
  record: complete
  ignore: ["*/Memory:text", "*/Count: *"]
  replace: [{pattern: 'v\d+', with: ""}]
  also: [colours]
)")
                                    .oracle;
  EXPECT_EQ(oracle.compare, Level::complete);
  EXPECT_EQ(oracle.ignore, (Words{"*/Memory:text", "*/Count: *"}));
  EXPECT_THAT(oracle.replace, testing::ElementsAre(testing::FieldsAre("v\\d+", "")));
  EXPECT_TRUE(oracle.colours);
  EXPECT_FALSE(oracle.geometry);
}

TEST_F(ConfigurationFile, ComparesAtTheRecordedLevelByDefault) {
  EXPECT_EQ(load("oracle: {record: widget}").oracle.compare, Level::widget);
}

TEST_F(ConfigurationFile, AnEmptyCoverageSectionAsksForCoverage) {
  EXPECT_TRUE(load("coverage:\n").coverage.wanted);
  const CoverageConfiguration coverage = load("coverage: {build: build, sources: [src]}").coverage;
  EXPECT_EQ(coverage.build, project / "build");
  EXPECT_EQ(coverage.sources, Paths{project / "src"});
}

TEST_F(ConfigurationFile, ReadsFilesAsOtherEditorsSaveThem) {
  std::string utf16 = "\xff\xfe";
  for (const char character : std::string("tests:\r\n  across: 7\r\n")) utf16 += {character, '\0'};
  for (const std::string& yaml :
       Words{"\xef\xbb\xbftests:\r\n  across: 7\r\n", "tests:\r  across: 7", utf16}) {
    EXPECT_EQ(load(yaml).tests.across, 7) << quote(yaml);
  }
}

TEST_F(ConfigurationFile, TheDocumentedExamplesLoad) {
  const std::string page = read_file(SOURCE_DIR "/docs/configuration.md");
  const std::string fence = "```yaml\n";
  ASSERT_NE(page.find(fence), std::string::npos);
  for (auto at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
    at += fence.size();
    EXPECT_EQ(error_of(page.substr(at, page.find("```", at) - at)), "no error");
  }
}

}  // namespace
}  // namespace dart

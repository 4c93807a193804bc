#include "dart-ci/configuration/starter.h"

#include "tests/dart-ci/configuration/project_folder.h"

namespace dart {
namespace {

using StarterConfiguration = ProjectFolder;

TEST_F(StarterConfiguration, LoadsBackWithAwkwardWords) {
  const std::vector<std::string> command{
      "my app", "",  "null", "~",     "-",  "--",    "---",  "a, b", "#c",  "d: e",     "[f]",   "{g}",
      "*",      "?", "it's", "\"h\"", "\\", "$HOME", "1\n2", "\t\r", " i ", "“日本語”", "\u00a0"};
  const Lengths lengths{{1, all_sequences}, {3, 40}};
  const Configuration loaded = load(starter_configuration(command, {.lengths = lengths}, std::nullopt));
  EXPECT_EQ(loaded.application.command, command);
  EXPECT_EQ(loaded.tests.lengths, lengths);
  EXPECT_FALSE(loaded.coverage.wanted);
}

TEST_F(StarterConfiguration, NamesTheCoverageBuild) {
  std::filesystem::create_directory(project / "build #2");
  const Configuration loaded =
      load(starter_configuration({"build #2/app"}, {.lengths = {{1, 5}}}, "build #2"));
  EXPECT_EQ(loaded.application.command.at(0), project / "build #2/app");
  EXPECT_EQ(loaded.coverage.build, project / "build #2");
}

}  // namespace
}  // namespace dart

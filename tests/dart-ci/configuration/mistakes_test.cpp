#include <gmock/gmock.h>

#include <format>

#include "tests/dart-ci/configuration/project_folder.h"

namespace dart {
namespace {

using testing::HasSubstr;

class ConfigurationMistakes : public ProjectFolder {
 protected:
  void expect_error(const std::string& yaml, int line, const std::string& part) const {
    EXPECT_THAT(error_of(yaml),
                AllOf(testing::StartsWith(std::format("dart-ci.yml:{}: ", line)), HasSubstr(part)));
  }
};

TEST_F(ConfigurationMistakes, MisspeltKeyGivesThePlaceAndTheNearestChoice) {
  EXPECT_EQ(error_of("application:\n  timeouts:\n    strat: 5s\n"),
            "dart-ci.yml:3: application.timeouts: unknown key \"strat\". Did you mean `start`? "
            "The choices are: start, step");
  expect_error("tests:\n  count_menus: true", 2, "Did you mean `count-menus`?");
  expect_error("application: {env: {}}", 1, "Did you mean `environment`?");
  expect_error("zebra: 1", 1, "\"zebra\". The choices are: application, scenarios");
}

TEST_F(ConfigurationMistakes, MisplacedKeyNamesItsSection) {
  expect_error("application:\ncommand: a", 2, "belongs under `application`");
  expect_error("tests:\n  oracle: {}", 2, "belongs at the top level");
}

TEST_F(ConfigurationMistakes, WrongChoices) {
  expect_error("oracle:\n  record: complete_visible", 2, "Did you mean `complete-visible`?");
  expect_error("oracle:\n  also: [colors]", 2, "Did you mean `colours`?");
  expect_error("oracle:\n  compare: complete", 2, "finer than `complete-visible`");
  expect_error("oracle:\n  ignore: ['*/Memory:txet']", 2, "Did you mean `text`?");
  expect_error("tests:\n  count-menus: ture", 2, "Did you mean `true`?");
  expect_error("tests:\n  verbs:\n  - click\n  - start", 4,
               "found \"start\". Did you mean `restart`? The choices are: click");
  expect_error("tests:\n  verbs: []", 2, "the list is empty");
  expect_error("scenarios:\n  a:\n    steps: [clik Main/OK]", 3, "Did you mean `click`?");
  expect_error("scenarios:\n  a:\n    steps: [start b]", 3, "cannot begin with \"start\"");
}

TEST_F(ConfigurationMistakes, WrongValues) {
  expect_error("- a", 1, "found a list, but expected `key: value` pairs");
  expect_error("tests:\n  lengths: {13: all}", 2, "a length from 1 to 12");
  expect_error("tests:\n  lengths: {2: 2,000}", 2, "found 000");
  expect_error("tests:\n  lengths: {1: 1, 01: 2}", 2, "given twice");
  expect_error("tests:\n  lengths: {1: -5}", 2, "`all` or a whole number");
  expect_error("tests:\n  across: 99999999999999999999", 2, "a whole number");
  expect_error("application:\n  timeouts: {step: 10}", 2,
               "application.timeouts.step: \"10\" is not a duration");
  expect_error("application:\n  command: []", 2, "no program");
  expect_error("application:\n  environment:\n    A:\n\n    B: b", 3, "found nothing");
  expect_error("application:\n  environment: {A=b}", 2, "write `NAME: value`");
  expect_error("application:\n  services: [{name: db}]", 2, "`command` is missing");
  expect_error("application:\n  services:\n  - {name: a, command: a}\n  - {name: a, command: b}", 4,
               "two services");
  expect_error("scenarios:\n  a/b: {}", 2, "cannot be a name");
  expect_error("scenarios:\n  a: {steps: [click]}", 2, "is not an event");
  expect_error("oracle:\n  replace: [{pattern: '(a', with: b}]", 2, "not an ECMAScript regular expression");
}

TEST_F(ConfigurationMistakes, WrongPaths) {
  expect_error("application:\n  home: missing", 2, "cannot find \"" + (project / "missing").string());
  expect_error("application:\n  home: src/main.cpp", 2, "is not a folder");
  expect_error("application:\n  files: [src]", 2, "is not a file");
  expect_error("application:\n  files:\n  - tests/sample.txt\n  - tests/profile/sample.txt", 4, "two files");
}

TEST_F(ConfigurationMistakes, BrokenYaml) {
  expect_error("tests: {}\noracle: {}\ntests: {}", 3, "already on line 1");
  expect_error("tests:\n<<<<<<< HEAD\n  across: 1\n=======\n", 2, "merge-conflict marker");
  expect_error("tests:\n\tacross: 1", 2, "indented with a tab");
  expect_error("```yaml\ntests: {}\n```", 1, "fence of Markdown");
  expect_error("tests: {}\n---\noracle: {}", 3, "second YAML document");
  expect_error("tests:\n  skip: [*/Help]", 2, "starts with * in quotes");
  expect_error("tests:\n  skip: \"a\\d\"", 2, "single quotes");
  expect_error("tests:\n  skip: \"a\noracle: {}\n", 2, "never closed");
  expect_error("tests:\n  skip: [“a”]", 2, "curly quotation marks");
  expect_error("tests:\n  skip: [caf\xe9]", 2, "save the file as UTF-8");
  expect_error("tests:\n  skip: !env a", 2, "the tag \"!env\"");
  expect_error("tests:\n  <<: 1", 2, "a merge key (<<) needs a mapping");
  expect_error("tests:\n  across:\u00a0 1", 2, "no-break space");
  expect_error(",", 1, "stray comma");
}

TEST_F(ConfigurationMistakes, FilesThatWouldExhaustMemory) {
  expect_error(std::string(2 << 20, '#'), 1, "over 1 MB");
  expect_error(std::string(100, '[') + std::string(100, ']'), 1, "nested too deeply");
  expect_error("tests: &a [*a]", 1, "inside its own anchor");
  std::string bomb = "a0: &a0 [x]\n";
  for (int level = 1; level < 30; ++level)
    bomb += std::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}]\n", level, level - 1);
  EXPECT_THAT(error_of(bomb), HasSubstr("the aliases expand"));
}

TEST_F(ConfigurationMistakes, NoFileToRead) {
  EXPECT_THAT([&] { load_configuration(project / "absent.yml"); },
              testing::ThrowsMessage<Error>(HasSubstr("cannot read")));
  EXPECT_THAT([&] { load_configuration(project); },
              testing::ThrowsMessage<Error>(HasSubstr("is not a file")));
}

}  // namespace
}  // namespace dart

// Holds the JSON Schema to the parser. Refusing a key or a word, the parser lists those that it takes there,
// so every table of keys is reached, however deep it lies.
#include <gmock/gmock.h>
#include <yaml-cpp/yaml.h>

#include <format>
#include <functional>

#include "engine/support/text.h"
#include "platform/process/tool.h"
#include "tests/dart-ci/configuration/project_folder.h"
#include "tests/non_empty.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

const std::string schema_file = SOURCE_DIR "/packaging/dart-ci.schema.json";

class Schema : public ProjectFolder {
 protected:
  // Gives the whole configuration that has this value at the place being checked.
  using Place = std::function<YAML::Node(const YAML::Node&)>;

  // Through references, and to the single item where a list of them is allowed too.
  [[nodiscard]] YAML::Node resolved(const YAML::Node& schema) const {
    if (schema["$ref"])
      return resolved(
          root["definitions"][std::filesystem::path(schema["$ref"].Scalar()).filename().string()]);
    if (schema["allOf"]) return resolved(schema["allOf"][0]);
    return schema["anyOf"] ? resolved(schema["anyOf"][0]) : schema;
  }

  [[nodiscard]] YAML::Node example_of(const YAML::Node& given) const {
    if (given["examples"]) return YAML::Clone(given["examples"][0]);
    const YAML::Node schema = resolved(given);
    if (schema["enum"]) return YAML::Clone(schema["enum"][0]);
    YAML::Node example(YAML::NodeType::Map);
    for (const auto& entry : schema["properties"]) example[entry.first.Scalar()] = example_of(entry.second);
    if (!schema["properties"]) example["name"] = example_of(schema["additionalProperties"]);
    return example;
  }

  [[nodiscard]] std::set<std::string> choices_offered_for(const YAML::Node& configuration) const {
    constexpr std::string_view lead = "The choices are: ";
    const std::string error = error_of(YAML::Dump(configuration));
    if (error.find(lead) == std::string::npos) return {error};
    std::set<std::string> choices;
    for (const auto choice : split(std::string_view(error).substr(error.find(lead) + lead.size()), ','))
      choices.emplace(trim(choice));
    return choices;
  }

  void compare(const YAML::Node& given, const Place& place) {
    const YAML::Node schema = resolved(given);
    const auto under = [&](const std::string& key) -> Place {
      return [&, key](const YAML::Node& value) {
        YAML::Node mapping = example_of(given);
        mapping[key] = value;
        return place(mapping);
      };
    };
    std::set<std::string> names;
    for (const auto& entry : schema["properties"]) {
      names.insert(entry.first.Scalar());
      SCOPED_TRACE(entry.first.Scalar());
      compare(entry.second, under(entry.first.Scalar()));
    }
    for (const YAML::Node& name : schema["required"]) {
      EXPECT_THAT(error_of(YAML::Dump(under(name.Scalar())(YAML::Node()))), testing::HasSubstr("is missing"));
    }
    for (const YAML::Node& word : given["examples"] ? YAML::Node() : schema["enum"]) {
      if (!word.IsNull()) names.insert(word.Scalar());
    }
    if (!names.empty()) {
      const YAML::Node wrong("unheard-of");
      EXPECT_EQ(choices_offered_for(schema["enum"] ? place(wrong) : under(wrong.Scalar())(wrong)), names);
      ++lists_compared;
    } else if (!given["examples"]) {
      compare(schema["additionalProperties"], under("name"));
    }
  }

  const YAML::Node root = YAML::LoadFile(schema_file);
  int lists_compared = 0;
};

TEST_F(Schema, HasTheParsersKeysAndChoices) {
  compare(root, [](const YAML::Node& whole) { return whole; });
  EXPECT_GT(lists_compared, 15);
}

TEST_F(Schema, HasExamplesThatTheParserTakes) {
  EXPECT_EQ(error_of(YAML::Dump(example_of(root))), "no error");
}

TEST_F(Schema, JudgesValuesAsTheParserDoes) {
  const auto validator = find_program(BINARY_DIR "/../tools/validators/bin/check-jsonschema");
  REQUIRE_PACKAGE(validator, "check-jsonschema");
  const std::vector<std::string> configurations{
      YAML::Dump(example_of(root)),
      read_file(SOURCE_DIR "/ci-templates/dart-nightly.yml"),
      "coverage:\ntests:\n  skip:\n  verbs: click\n  count-menus: yes",
      "application: {command: app --flag, environment: {PORT: 80}, timeouts: {step: 1.5h}}",
      "oracle: {replace: {pattern: a, with: b}}",
      "test: {}",
      "tests: {lengths: {13: all}}",
      "tests: {lengths: {2: some}}",
      "tests: {across: -1}",
      "tests: {count-menus: perhaps}",
      "application: {timeouts: {step: 10}}",
      "application: {environment: [A=b]}",
      "scenarios: {two words: {}}",
      "oracle: {replace: [{pattern: a}]}",
      "mail: {server: host, from: a@b, to: a@b, password: secret}",
  };
  std::vector<std::string> command{*validator, "--schemafile", schema_file};
  for (const std::string& text : non_empty(configurations))
    write_file(project / command.emplace_back(std::format("case-{}.yml", command.size())), text);
  const std::string refusals = run_tool(command, project).output;
  for (std::size_t index = 0; index < configurations.size(); ++index) {
    const std::string error = error_of(configurations[index]);
    EXPECT_EQ(refusals.find(command[index + 3]) == std::string::npos, error == "no error")
        << configurations[index] << '\n'
        << error << '\n'
        << refusals;
  }
}

}  // namespace
}  // namespace dart

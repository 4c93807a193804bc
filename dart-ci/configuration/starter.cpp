#include "dart-ci/configuration/starter.h"

#include <yaml-cpp/emitter.h>
#include <yaml-cpp/emittermanip.h>

#include <algorithm>
#include <cctype>
#include <format>

#include "engine/support/text.h"

namespace dart {
namespace {

constexpr std::string_view starter =
    R"(# Paths are relative to this file. See docs/configuration.md in dart-ci for every key.
application:
  command: [{}]
  # home: tests/profile        # every test starts with a fresh copy as $HOME
  # files: [tests/sample.txt]  # what file dialogs are answered with

tests:
  # How many event sequences to test, by length: a count, or `all`.
  lengths: {{{}}}
  across: {}  # tests that change something in a dialog, leave it, and go on
  explore: {}  # steps spent looking for deeper tests when recording
  # skip: ["*/Help/Check for Updates"]

oracle:
  # ignore: ["*/Memory Usage:text"]

{})";

// Left to itself, yaml-cpp omits some quotes that a list in brackets needs.
std::string as_yaml(const std::string& text) {
  const bool is_plain =
      text != "-" && std::ranges::all_of(text, [](unsigned char byte) {
        return std::isalnum(byte) != 0 ||
               std::string_view("/._-+=").find(static_cast<char>(byte)) != std::string_view::npos;
      });
  YAML::Emitter emitter;
  emitter << (is_plain ? YAML::Auto : YAML::DoubleQuoted) << text;
  return emitter.c_str();
}

}  // namespace

std::string starter_configuration(const std::vector<std::string>& command, const TestSettings& tests,
                                  const std::optional<std::filesystem::path>& coverage_build) {
  std::vector<std::string> words(command.size());
  std::ranges::transform(command, words.begin(), as_yaml);
  std::vector<std::string> counts;
  for (const auto& [length, count] : tests.lengths) {
    counts.push_back(std::format("{}: {}", length, count == all_sequences ? "all" : std::to_string(count)));
  }
  const std::string coverage =
      std::format("{0}coverage:\n{0}  build: {1}  # where the .gcno files of a --coverage build are\n",
                  coverage_build ? "" : "# ", as_yaml(coverage_build.value_or("build")));
  return std::format(starter, join(words, ", "), join(counts, ", "), tests.across, tests.explore, coverage);
}

}  // namespace dart

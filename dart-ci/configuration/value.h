#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "dart-ci/configuration/yaml_file.h"
#include "engine/support/error.h"

namespace dart {

// A place in the configuration file. Each accessor reads it as one type, or fails with the file, the line and
// the key.
class Value {
 public:
  // The file and the node must outlive the value.
  Value(const std::filesystem::path& file, const YamlNode& node, std::string name = {})
      : file_(&file), node_(&node), name_(std::move(name)) {}

  [[noreturn]] void fail(std::string_view problem) const;

  // How a message about it begins: `dart-ci.yml:3: application.home`.
  [[nodiscard]] std::string place() const;

  [[nodiscard]] YamlNode::Kind kind() const { return node_->kind; }
  [[nodiscard]] bool is_empty() const { return node_->kind == YamlNode::Kind::nothing; }
  [[nodiscard]] bool is(std::string_view word) const { return node_->text == word; }
  // Keys with their values, in the file's order.
  [[nodiscard]] std::vector<std::pair<Value, Value>> entries() const;
  // A lone value counts as a list of one.
  [[nodiscard]] std::vector<Value> items() const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::uint64_t count(std::string_view expected = "a whole number") const;
  // The index of the text among the choices.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> choices) const;
  // A list, or text that is split as a shell would.
  [[nodiscard]] std::vector<std::string> words() const;
  [[nodiscard]] std::vector<std::string> command() const;

  // Absolute, and known to exist.
  [[nodiscard]] std::filesystem::path path() const;
  [[nodiscard]] std::filesystem::path file() const;
  [[nodiscard]] std::filesystem::path folder() const;

  template <typename Enum>
  [[nodiscard]] Enum choice() const {
    return static_cast<Enum>(choice(names_of(Enum{})));
  }

  template <typename Read>
  [[nodiscard]] auto list(Read read) const {
    std::vector<std::decay_t<std::invoke_result_t<Read, Value>>> values;
    for (const Value& item : items()) values.push_back(std::invoke(read, item));
    return values;
  }

  // Adds the place to the errors of a parser that knows only the text.
  template <typename Parse>
  [[nodiscard]] auto parsed(Parse parse) const {
    const std::string& source = text();
    try {
      return parse(source);
    } catch (const Error& error) {
      fail(error.what());
    }
  }

 private:
  [[noreturn]] void fail_as_not(std::string_view expected) const;
  [[nodiscard]] std::filesystem::path resolve(const std::string& written) const;

  const std::filesystem::path* file_;
  const YamlNode* node_;
  std::string name_;  // `application.timeouts.start`
};

// The absolute folder that the paths in a configuration file start from.
std::filesystem::path project_folder_of(const std::filesystem::path& file);

}  // namespace dart

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace dart {

// An ECMAScript regular expression. It hides std::regex, which takes seconds to compile in each translation
// unit. Matching recurses once for each character, so callers limit the length of the text.
class Regex {
 public:
  enum class Case { sensitive, insensitive };

  // Throws std::runtime_error if `pattern` is invalid.
  explicit Regex(const std::string& pattern, Case sensitivity = Case::sensitive);

  // If all of `text` matches: that, and then each group, which is empty if it did not participate.
  [[nodiscard]] std::optional<std::vector<std::string>> match(const std::string& text) const;
  [[nodiscard]] std::vector<std::string> find_all(const std::string& text, int group = 0) const;
  [[nodiscard]] std::string replace_all(const std::string& text, const std::string& replacement) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace dart

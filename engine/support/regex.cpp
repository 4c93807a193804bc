#include "engine/support/regex.h"

#include <regex>

namespace dart {

struct Regex::Compiled : std::regex {
  using std::regex::regex;
};

Regex::Regex(const std::string& pattern, Case sensitivity)
    : compiled_(std::make_shared<Compiled>(
          pattern, sensitivity == Case::sensitive ? std::regex::ECMAScript : std::regex::icase)) {}

std::optional<std::vector<std::string>> Regex::match(const std::string& text) const {
  std::smatch groups;
  if (!std::regex_match(text, groups, *compiled_)) return std::nullopt;
  return std::vector<std::string>(groups.begin(), groups.end());
}

std::vector<std::string> Regex::find_all(const std::string& text, int group) const {
  std::vector<std::string> matches;
  for (std::sregex_iterator match(text.begin(), text.end(), *compiled_), end; match != end; ++match)
    matches.push_back(match->str(group));
  return matches;
}

std::string Regex::replace_all(const std::string& text, const std::string& replacement) const {
  return std::regex_replace(text, *compiled_, replacement);
}

}  // namespace dart

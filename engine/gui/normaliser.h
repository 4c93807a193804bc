#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "engine/settings.h"
#include "engine/support/regex.h"

namespace dart {

// Takes what belongs to this machine, this run or this release out of the application's text.
class Normaliser {
 public:
  // Each literal, such as a path or a secret, is replaced in the order given, and then the user's patterns
  // are.
  Normaliser(std::vector<std::pair<std::string, std::string>> literals,
             const std::vector<Replacement>& patterns);

  // Printable text with the literals replaced.
  [[nodiscard]] std::string scrub(std::string_view text) const;

  // A property's value: scrubbed, with the patterns replaced, each of `versions` marked, and a digest for its
  // end if it is long.
  std::string value(std::string_view text, std::span<const std::string_view> versions);

 private:
  std::vector<std::pair<std::string, std::string>> literals_;
  std::vector<std::pair<Regex, std::string>> patterns_;
  std::unordered_map<std::string, std::string> replaced_;  // regular expressions are slow
};

// A version is marked as `{version 1.2}` and not just replaced, since "1.2" may be there by coincidence: then
// it stays the same when the version changes. Two values are the same if either reading makes them so.
// Copyright years never count, and in an About window neither does any number, date or commit hash.
bool is_same_value(std::string_view left, std::string_view right, bool is_in_about_window = false);

std::string without_versions(std::string_view value);
// With the version numbers as the application shows them.
std::string without_version_marks(std::string_view value);

}  // namespace dart

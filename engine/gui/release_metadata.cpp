#include "engine/gui/release_metadata.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "engine/support/text.h"

namespace dart {
namespace {

constexpr auto calendar_words = std::to_array<std::string_view>(
    {"January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
     "November", "December", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"});
constexpr std::size_t min_hash_length = 7;

bool is_metadata_word(std::string_view word) {
  const auto is_digit = [](unsigned char character) { return std::isdigit(character) != 0; };
  const auto is_calendar_word = [&](std::string_view name) {
    return word == name || word == name.substr(0, 3);
  };
  const bool is_hash = word.size() >= min_hash_length && word.find_first_not_of("abcdef", 1) == word.npos;
  return std::ranges::any_of(word, is_digit) || is_hash ||
         std::ranges::any_of(calendar_words, is_calendar_word) || word == "dirty" || word == "AM" ||
         word == "PM";
}

bool has_copyright_notice(std::string_view text) {
  return text.contains("opyright") || text.contains("©") || text.contains("(C) ");
}

bool mentions_build(std::string_view text) {
  return std::ranges::any_of(std::to_array({"git", "uilt", "uild", "ommit", "evision", "ompiled"}),
                             [&](const char* word) { return text.contains(word); });
}

}  // namespace

std::string strip_release_metadata(std::string_view text) {
  const auto is_word_character = [](unsigned char character) { return std::isalnum(character) != 0; };
  std::string stripped;
  std::size_t run_end = std::string::npos;  // in `stripped`, while only separators follow the last `#`
  while (!text.empty()) {
    const std::size_t length = std::ranges::find_if_not(text, is_word_character) - text.begin();
    const std::string_view token = text.substr(0, std::max<std::size_t>(length, 1));
    text.remove_prefix(token.size());
    if (length > 0 && is_metadata_word(token)) {
      run_end == std::string::npos ? stripped.push_back('#') : stripped.resize(run_end);
      run_end = stripped.size();
      continue;
    }
    stripped += token;
    if (!std::string_view(" .,:/+-~–").contains(token)) run_end = std::string::npos;
  }
  return stripped;
}

std::string strip_release_lines(std::string_view text) {
  std::string stripped;
  for (const std::string_view line : split(text, '\n')) {
    const bool is_release_line =
        has_copyright_notice(line) || (line.contains("VERSION") && mentions_build(line));
    stripped.append(is_release_line ? strip_release_metadata(line) : line).push_back('\n');
  }
  return stripped;
}

bool mentions_release(std::string_view text) {
  return has_copyright_notice(text) || text.contains("VERSION") || text.contains("ersion ") ||
         text.contains("uilt ");
}

}  // namespace dart

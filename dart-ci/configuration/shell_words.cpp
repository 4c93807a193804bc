#include "dart-ci/configuration/shell_words.h"

#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart {
namespace {

bool is_one_of(char character, std::string_view characters) {
  return characters.find(character) != std::string_view::npos;
}

}  // namespace

std::vector<std::string> split_shell_words(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char open_quote = '\0';
  const auto word = [&]() -> std::string& {
    if (!in_word) words.emplace_back();
    in_word = true;
    return words.back();
  };

  for (std::size_t at = 0; at < line.size(); ++at) {
    const char character = line[at];
    const bool unquoted = open_quote == '\0';
    if (!unquoted && character == open_quote) {
      open_quote = '\0';
    } else if (open_quote != '\'' && character == '\\' && at + 1 < line.size() &&
               (unquoted || is_one_of(line[at + 1], "\"\\$`\n"))) {
      if (line[++at] != '\n') word() += line[at];
    } else if (open_quote != '\'' && is_one_of(character, unquoted ? "$`|&;<>()" : "$`")) {
      throw Error(
          "the {} in {} needs a shell, and none is used: write [sh, -c, '...'], or a list of the words",
          character, quote(line));
    } else if (unquoted && is_one_of(character, "'\"")) {
      open_quote = character;
      word();
    } else if (unquoted && is_one_of(character, " \t\n")) {
      in_word = false;
    } else {
      word() += character;
    }
  }
  if (open_quote != '\0') throw Error("the {} in {} is never closed: add another", open_quote, quote(line));
  return words;
}

}  // namespace dart

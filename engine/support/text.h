#pragma once

#include <cstdint>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace dart {

// Valid UTF-8 that XML 1.0 accepts and a terminal does not act on: any other byte becomes the text `\xNN`.
// Line feeds and tabs stay.
std::string printable(std::string_view bytes);

// Printable text on one line, in double quotes, with backslash escapes. `unquote` reverses it.
std::string quote(std::string_view text);
std::string unquote(std::string_view quoted);

// At most `limit` bytes from the start, cut between characters.
std::string_view first_bytes(std::string_view text, std::size_t limit);

std::u32string code_points(std::string_view text);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
// The items of a range of strings or integers, with `separator` between them.
template <std::ranges::input_range Range>
std::string join(Range&& items, std::string_view separator) {
  std::string text;
  for (std::string_view prefix; const auto& item : items) {
    text += std::exchange(prefix, separator);
    if constexpr (std::integral<std::ranges::range_value_t<Range>>) {
      text += std::to_string(item);
    } else {
      text += item;
    }
  }
  return text;
}

void replace_all(std::string& text, std::string_view from, std::string_view to);

// "1 test", "2,000 tests".
std::string counted(std::uint64_t count, std::string_view noun);
std::string with_commas(std::uint64_t count);

}  // namespace dart

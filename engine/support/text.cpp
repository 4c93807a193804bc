#include "engine/support/text.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <boost/locale/utf.hpp>
#include <format>

namespace dart {
namespace {

bool is_printable(boost::locale::utf::code_point point) {
  const bool control = (point < 0x20 && point != '\n' && point != '\t') || (point >= 0x7f && point < 0xa0);
  return !control && point != 0xfffe && point != 0xffff && point <= 0x10ffff;
}

}  // namespace

std::string printable(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](char byte) { return byte >= ' ' && byte <= '~'; }))
    return std::string(bytes);
  std::string text;
  for (const auto* at = bytes.begin(); at != bytes.end();) {
    const auto* next = at;
    if (is_printable(boost::locale::utf::utf_traits<char>::decode(next, bytes.end()))) {
      text.append(at, next);
      at = next;
    } else {
      text += std::format("\\x{:02x}", static_cast<unsigned char>(*at++));
    }
  }
  return text;
}

std::string quote(std::string_view text) {
  std::string quoted = printable(text);
  replace_all(quoted, "\\", "\\\\");
  replace_all(quoted, "\"", "\\\"");
  replace_all(quoted, "\n", "\\n");
  replace_all(quoted, "\t", "\\t");
  return '"' + quoted + '"';
}

std::string unquote(std::string_view quoted) {
  std::string text;
  for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
    const bool escaped = quoted[at] == '\\';
    const char character = quoted[escaped ? ++at : at];
    text += escaped && character == 'n' ? '\n' : escaped && character == 't' ? '\t' : character;
  }
  return text;
}

std::string_view first_bytes(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return text;
  while (limit > 0 && boost::locale::utf::utf_traits<char>::is_trail(text[limit])) --limit;
  return text.substr(0, limit);
}

std::u32string code_points(std::string_view text) {
  return boost::locale::conv::utf_to_utf<char32_t>(text.begin(), text.end());
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    parts.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
  }
  return parts;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  if (from.empty()) return;
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
}

std::string with_commas(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  const bool sibilant = noun.ends_with("sh") || noun.ends_with("ch") || noun.ends_with('s');
  return std::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : sibilant ? "es" : "s");
}

}  // namespace dart

#include "engine/gui/path.h"

#include <algorithm>

namespace dart {
namespace {

constexpr auto none = std::string_view::npos;

std::size_t next_separator(std::string_view path, std::size_t from) {
  for (std::size_t at = from; at < path.size(); ++at) {
    if (path[at] == '/') return at;
    if (path[at] == '\\') ++at;
  }
  return none;
}

std::size_t last_separator(std::string_view path) {
  std::size_t last = none;
  for (std::size_t at = next_separator(path, 0); at != none; at = next_separator(path, at + 1)) last = at;
  return last;
}

// The length of the character at `at`, with its backslash if it has one.
std::size_t width_at(std::string_view text, std::size_t at) {
  return text[at] == '\\' && at + 1 < text.size() ? 2 : 1;
}

}  // namespace

std::string escape_segment(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    if (character == '/' || character == '\\' || character == '*' || character == '"') escaped += '\\';
    escaped += character;
  }
  return escaped;
}

std::string_view parent_of(std::string_view path) {
  const std::size_t separator = last_separator(path);
  return path.substr(0, separator == none ? 0 : separator);
}

std::string_view last_segment(std::string_view path) { return path.substr(last_separator(path) + 1); }

std::string_view window_of(std::string_view path) { return path.substr(0, next_separator(path, 0)); }

bool is_within(std::string_view path, std::string_view ancestor) {
  return path.starts_with(ancestor) && (path.size() == ancestor.size() || path[ancestor.size()] == '/');
}

bool matches(std::string_view pattern, std::string_view text) {
  if (pattern.ends_with("...") && !text.ends_with("...")) pattern.remove_suffix(3);
  std::size_t p = 0;
  std::size_t t = 0;
  std::size_t after_star = none;
  std::size_t star_took_until = 0;
  while (t < text.size()) {
    if (p < pattern.size() && pattern[p] == '*') {
      after_star = ++p;
      star_took_until = t;
    } else if (p < pattern.size() &&
               pattern[p + width_at(pattern, p) - 1] == text[t + width_at(text, t) - 1]) {
      p += width_at(pattern, p);
      t += width_at(text, t);
    } else if (after_star != none) {
      p = after_star;
      t = star_took_until += width_at(text, star_took_until);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == none;
}

bool matches_any(std::span<const std::string> patterns, std::string_view text) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) { return matches(pattern, text); });
}

}  // namespace dart

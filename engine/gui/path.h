#pragma once

#include <span>
#include <string>
#include <string_view>

// A widget's path is its window and the containers that mean something to a user, joined by slashes:
// `Main/File/Save As`. A backslash makes the next character literal.
namespace dart {

inline constexpr std::string_view main_window = "Main";

std::string escape_segment(std::string_view text);

// Empty for a window.
std::string_view parent_of(std::string_view path);
std::string_view last_segment(std::string_view path);
std::string_view window_of(std::string_view path);

// Whether `path` is `ancestor` or lies inside it.
bool is_within(std::string_view path, std::string_view ancestor);

// In a pattern, `*` stands for any text, slashes included. A trailing "..." on a label is never needed.
bool matches(std::string_view pattern, std::string_view text);
bool matches_any(std::span<const std::string> patterns, std::string_view text);

}  // namespace dart

#include "reporters/common/wording.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>

#include "engine/support/text.h"

namespace dart {
namespace {

// GitHub takes a line that starts with `::` as a command. It skips blanks first, those beyond ASCII too.
void break_leading_colons(std::string& text) {
  bool leading = true;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (leading && text.compare(at, 2, "::") == 0) text.replace(at, 1, "\\x3a");
    if (text[at] == '\n') leading = true;
    if (text[at] > ' ' && text[at] <= '~') leading = false;
  }
}

}  // namespace

std::string duration_text(double seconds) {
  if (seconds < 0.9995) return std::format("{:.0f}ms", seconds * 1000);
  if (seconds < 9.95) return std::format("{:.1f}s", seconds);
  const auto whole = std::llround(seconds);
  if (whole < 60) return std::format("{}s", whole);
  if (whole < 3600) return std::format("{}m {:02}s", whole / 60, whole % 60);
  return std::format("{}h {:02}m", whole / 3600, whole / 60 % 60);
}

std::string percent_text(std::uint64_t part, std::uint64_t whole) {
  if (part == 0) return "0.0%";
  if (part >= whole) return "100.0%";
  const double share = 100 * static_cast<double>(part) / static_cast<double>(whole);
  return std::format("{:.1f}%", std::clamp(share, 0.1, 99.9));
}

std::string sequences_text(std::uint64_t count) {
  return count == std::numeric_limits<std::uint64_t>::max() ? "over 10^19" : with_commas(count);
}

std::string upper_case(std::string_view text) {
  std::string upper(text);
  for (char& character : upper) {
    if (character >= 'a' && character <= 'z') character += 'A' - 'a';
  }
  return upper;
}

std::string one_line(std::string_view text, std::size_t limit) {
  std::string line = printable(first_bytes(text, limit));
  replace_all(line, "\n", "\\n");
  replace_all(line, "\t", " ");
  return text.size() > limit ? line + "..." : line;
}

std::string log_safe(std::string_view text) {
  std::string safe = printable(text);
  break_leading_colons(safe);
  replace_all(safe, "##[", "##\\x5b");
  replace_all(safe, "section_start:", "section_start\\x3a");
  replace_all(safe, "section_end:", "section_end\\x3a");
  replace_all(safe, "[[ATTACHMENT|", "[[ATTACHMENT\\x7c");
  return safe;
}

std::string shown_path(const std::filesystem::path& path) {
  const auto inside = path.lexically_relative(std::filesystem::current_path());
  return (inside.empty() || *inside.begin() == ".." ? path : inside).lexically_normal().string();
}

}  // namespace dart

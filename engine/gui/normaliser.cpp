#include "engine/gui/normaliser.h"

#include <cctype>
#include <format>

#include "engine/gui/release_metadata.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"

namespace dart {
namespace {

constexpr std::string_view version_mark = "{version ";
constexpr std::string_view digest_mark = "... (digest ";
constexpr char about_digest_prefix = '~';
constexpr std::size_t longest_value = 600;
constexpr std::size_t kept_of_long_value = 400;
// std::regex recurses for each character that a pattern takes.
constexpr std::size_t longest_for_patterns = 8000;
constexpr std::size_t most_remembered = 20'000;

bool is_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
}

void mark_version(std::string& text, std::string_view version) {
  if (version.find('.') == std::string_view::npos) return;
  for (auto at = text.find(version); at != std::string::npos; at = text.find(version, at + version.size())) {
    const std::size_t end = at + version.size();
    const bool in_longer_number = (at > 0 && (is_digit_at(text, at - 1) || text[at - 1] == '.')) ||
                                  is_digit_at(text, end) || (text[end] == '.' && is_digit_at(text, end + 1));
    if (in_longer_number || std::string_view(text).substr(0, at).ends_with(version_mark)) continue;
    text.insert(end, "}").insert(at, version_mark);
    at += version_mark.size();
  }
}

std::string unmarked(std::string_view value, bool keep_numbers) {
  std::string text;
  for (auto at = value.find(version_mark); at != std::string_view::npos; at = value.find(version_mark)) {
    const std::size_t number = at + version_mark.size();
    const std::size_t end = std::min(value.find('}', number), value.size());
    text.append(value.substr(0, at)).append(keep_numbers ? value.substr(number, end - number) : "VERSION");
    value.remove_prefix(std::min(end + 1, value.size()));
  }
  return text.append(value);
}

// Counts a marked version as one character, so that a longer version number does not move the cut.
std::size_t cut_for(std::string_view text) {
  std::size_t cut = kept_of_long_value;
  for (auto at = text.find(version_mark); at < cut; at = text.find(version_mark, at + 1)) {
    cut += std::min(text.find('}', at), text.size()) - at;
  }
  return cut;
}

// A digest for each way in which `is_same_value` reads a value. `plain` is `value` without versions.
std::string compute_digests(std::string value, const std::string& plain) {
  std::vector<std::string> digests;
  const auto add_digest = [&](std::string_view text, std::string prefix = "") {
    prefix += hexadecimal(dart::hash_of(text), 12);
    if (!std::ranges::contains(digests, prefix)) digests.push_back(prefix);
  };
  add_digest(plain);
  if (!mentions_release(plain)) return digests.front();
  add_digest(unmarked(value, true));
  // The application's version may equal that of XML by coincidence, and be in the document too.
  replace_all(value, "xml version=\"{version 1.0}", "xml version=\"1.0");
  add_digest(strip_release_lines(unmarked(value, false)));
  add_digest(strip_release_metadata(plain), {about_digest_prefix});
  return join(digests, " ");
}

std::vector<std::string_view> get_digests(std::string_view value) {
  const std::size_t start = value.rfind(digest_mark);
  if (start == value.npos || start < kept_of_long_value / 2 || !value.ends_with(')')) return {};
  value.remove_suffix(1);
  return split(value.substr(start + digest_mark.size()), ' ');
}

// Each marked version matches any other, and its own number where that is not marked.
bool matches_by_version(std::string_view left, std::string_view right) {
  for (;;) {
    const bool is_left_marked = left.starts_with(version_mark) && left.contains('}');
    const bool is_right_marked = right.starts_with(version_mark) && right.contains('}');
    if (is_right_marked && !is_left_marked) return matches_by_version(right, left);
    if (is_left_marked) {
      const std::string_view number = left.substr(0, left.find('}')).substr(version_mark.size());
      if (!is_right_marked && !right.starts_with(number)) return false;
      right.remove_prefix(is_right_marked ? right.find('}') + 1 : number.size());
      left.remove_prefix(left.find('}') + 1);
    } else if (left.empty() || !right.starts_with(left.front())) {
      return left == right;
    } else {
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
}

}  // namespace

Normaliser::Normaliser(std::vector<std::pair<std::string, std::string>> literals,
                       const std::vector<Replacement>& patterns)
    : literals_(std::move(literals)) {
  for (const auto& [pattern, with] : patterns) patterns_.emplace_back(Regex(pattern), with);
}

std::string Normaliser::scrub(std::string_view text) const {
  std::string scrubbed(text);
  for (const auto& [literal, with] : literals_) {
    if (literal.size() <= scrubbed.size()) replace_all(scrubbed, literal, with);
  }
  return printable(scrubbed);
}

std::string Normaliser::value(std::string_view text, std::span<const std::string_view> versions) {
  std::string value = scrub(text);
  if (!patterns_.empty()) {
    if (replaced_.size() > most_remembered) replaced_.clear();
    const auto [entry, is_new] = replaced_.try_emplace(value);
    if (is_new) {
      std::string head(first_bytes(value, longest_for_patterns));
      const std::string tail = value.substr(head.size());
      for (const auto& [pattern, with] : patterns_) head = pattern.replace_all(head, with);
      entry->second = printable(head + tail);
    }
    value = entry->second;
  }
  if (value.find('.') != std::string::npos) {
    for (const std::string_view version : versions) mark_version(value, version);
  }
  if (value.size() <= longest_value) return value;
  const std::string plain = without_versions(value);
  if (plain.size() <= longest_value) return value;
  return std::format("{}{}{})", first_bytes(value, cut_for(value)), digest_mark,
                     compute_digests(value, plain));
}

bool is_same_value(std::string_view left, std::string_view right, bool is_in_about_window) {
  if (matches_by_version(left, right)) return true;
  if (const std::vector digests = get_digests(left); !digests.empty()) {
    return std::ranges::any_of(get_digests(right), [&](std::string_view digest) {
      return (is_in_about_window || !digest.starts_with(about_digest_prefix)) &&
             std::ranges::contains(digests, digest);
    });
  }
  if (is_in_about_window)
    return strip_release_metadata(unmarked(left, true)) == strip_release_metadata(unmarked(right, true));
  return mentions_release(without_versions(left)) &&
         strip_release_lines(without_versions(left)) == strip_release_lines(without_versions(right));
}

std::string without_versions(std::string_view value) { return unmarked(value, false); }

std::string without_version_marks(std::string_view value) { return unmarked(value, true); }

}  // namespace dart

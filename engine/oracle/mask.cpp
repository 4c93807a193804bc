#include "engine/oracle/mask.h"

#include <algorithm>
#include <cctype>
#include <format>
#include <span>

#include "engine/gui/path.h"
#include "engine/support/text.h"

namespace dart {
namespace {

using Kind = Difference::Kind;
using Tokens = std::span<const std::string_view>;

constexpr std::string_view presence = "presence";
constexpr std::size_t max_observed_values = 12;

bool is_digit(char character) { return std::isdigit(static_cast<unsigned char>(character)) != 0; }

bool is_word_part(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 ||
         static_cast<unsigned char>(character) >= 0x80;
}

// The length of the number that the text starts with, such as -1,024.5e-3.
std::size_t number_length(std::string_view text) {
  std::size_t end = text.starts_with('-') ? 1 : 0;
  if (end >= text.size() || !is_digit(text[end])) return 0;
  for (;;) {
    while (end < text.size() && is_digit(text[end])) ++end;
    const std::string_view rest = text.substr(end);
    const std::size_t joint = rest.starts_with("e-") || rest.starts_with("e+") ? 2
                              : rest.starts_with('.') || rest.starts_with(',') ? 1
                                                                               : 0;
    if (joint == 0 || joint >= rest.size() || !is_digit(rest[joint])) return end;
    end += joint;
  }
}

bool is_number(std::string_view token) { return number_length(token) == token.size(); }

// Numbers, words and single other characters.
std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  for (; !text.empty(); text.remove_prefix(tokens.back().size())) {
    const auto word = static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_part) - text.begin());
    const std::size_t number = number_length(text);
    // "12ms" is a number and its unit, but "7f3a" is one word.
    const bool has_unit =
        number > 0 && std::ranges::none_of(text.substr(number, std::max(word, number) - number), is_digit);
    tokens.push_back(text.substr(0, has_unit ? number : std::max<std::size_t>(word, 1)));
  }
  return tokens;
}

std::string literal(Tokens tokens) {
  std::string text;
  for (const std::string_view token : tokens)
    text.append(token == "#" || token == "*" || token == "?" || token == "\\" ? "\\" : "").append(token);
  return text;
}

bool fits(std::string_view pattern, std::string_view text) {
  while (!pattern.empty()) {
    const char symbol = pattern.front();
    pattern.remove_prefix(1);
    if (symbol == '*' || symbol == '?') {
      const auto longest =
          symbol == '*'
              ? text.size()
              : static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_part) - text.begin());
      for (std::size_t taken = longest + 1; taken-- > 0;) {
        if (fits(pattern, text.substr(taken))) return true;
      }
      return false;
    }
    const bool escaped = symbol == '\\' && !pattern.empty();
    const std::size_t length = symbol == '#'                                          ? number_length(text)
                               : text.starts_with(escaped ? pattern.front() : symbol) ? 1
                                                                                      : 0;
    if (length == 0) return false;
    pattern.remove_prefix(escaped ? 1 : 0);
    text.remove_prefix(length);
  }
  return text.empty();
}

std::string common_pattern(std::string_view left_text, std::string_view right_text) {
  const std::vector left = tokens_of(left_text);
  const std::vector right = tokens_of(right_text);
  const auto is_word = [](std::string_view token) { return is_word_part(token.back()); };
  const auto is_alike = [&](std::string_view one, std::string_view other) {
    return one == other || (is_word(one) && is_word(other));
  };
  if (std::ranges::equal(left, right, is_alike)) {
    std::string pattern;
    for (std::size_t at = 0; at < left.size(); ++at) {
      pattern += left[at] == right[at]                         ? literal({&left[at], 1})
                 : is_number(left[at]) && is_number(right[at]) ? "#"
                                                               : "?";
    }
    // A number with a sign or a point is no word, and may run into the number after it.
    if (fits(pattern, left_text) && fits(pattern, right_text)) return pattern;
  }
  const auto start = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
  const auto same_end = static_cast<std::size_t>(
      std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).first - left.rbegin());
  const std::size_t end = std::min(same_end, std::min(left.size(), right.size()) - start);
  return literal(Tokens(left).first(start)) + '*' + literal(Tokens(left).last(end));
}

bool is_of_effect(const Difference& difference) {
  return difference.kind == Kind::unexpected || difference.kind == Kind::missing;
}

std::string_view effect_text(const Difference& difference) {
  return difference.kind == Kind::missing ? difference.expected : difference.actual;
}

// The other half of something whose name varies: what went away as it came.
const Difference* counterpart_of(const Difference& difference, std::span<const Difference> all) {
  const auto found = std::ranges::find_if(all, [&](const Difference& other) {
    return other.kind != difference.kind && other.kind != Kind::changed &&
           is_of_effect(other) == is_of_effect(difference) && other.property == difference.property &&
           parent_of(other.widget) == parent_of(difference.widget);
  });
  return found == all.end() ? nullptr : &*found;
}

Mask mask_for(const Difference& difference, std::span<const Difference> all, Event after) {
  if (difference.kind == Kind::changed) {
    return {after, difference.widget, difference.property,
            common_pattern(difference.expected, difference.actual)};
  }
  const Difference* counterpart = counterpart_of(difference, all);
  const Difference& other = counterpart != nullptr ? *counterpart : difference;
  if (is_of_effect(difference))
    return {after, "", difference.property, common_pattern(effect_text(difference), effect_text(other))};
  return {after, std::string(parent_of(difference.widget)), std::string(presence),
          common_pattern(last_segment(difference.widget), last_segment(other.widget))};
}

}  // namespace

bool Mask::covers(const Difference& difference) const {
  if (is_of_effect(difference))
    return widget.empty() && property == difference.property && fits(value, effect_text(difference));
  if (difference.kind != Kind::changed) {
    return property == presence && widget == parent_of(difference.widget) &&
           fits(value, last_segment(difference.widget));
  }
  return widget == difference.widget && property == difference.property && fits(value, difference.expected) &&
         fits(value, difference.actual);
}

bool Mask::holds_for_writer(const Difference& difference, Event writer) const {
  return writers.empty() || writers.contains(writer) ||
         (observed_values.contains(difference.expected) && observed_values.contains(difference.actual));
}

void Mask::add_observation(const Difference& difference, Event writer) {
  writers.insert(writer);
  if (difference.kind == Kind::changed && observed_values.size() < max_observed_values)
    observed_values.insert({difference.expected, difference.actual});
}

std::vector<Mask> merge_masks(std::vector<Mask> masks) {
  const auto get_key = [](const Mask& mask) {
    return std::tie(mask.after, mask.widget, mask.property, mask.value);
  };
  std::ranges::sort(masks);
  std::vector<Mask> merged;
  for (Mask& mask : masks) {
    if (merged.empty() || get_key(merged.back()) != get_key(mask)) {
      merged.push_back(std::move(mask));
    } else if (Mask& kept = merged.back(); !kept.writers.empty()) {
      kept.writers.merge(mask.writers);
      if (kept.observed_values.size() < max_observed_values) kept.observed_values.merge(mask.observed_values);
    }
  }
  return merged;
}

std::vector<Mask> widen_masks(std::vector<Mask> masks) {
  for (Mask& mask : masks) mask.writers.clear();
  return masks;
}

std::vector<Mask> masks_for(std::span<const Difference> differences, Event after) {
  std::vector<Mask> masks;
  for (const Difference& difference : differences) {
    const auto covers = [&](const Mask& mask) { return mask.covers(difference); };
    if (std::ranges::none_of(masks, covers)) masks.push_back(mask_for(difference, differences, after));
  }
  return masks;
}

std::string describe(const Mask& mask) {
  const std::string what = mask.widget.empty() ? mask.property : mask.widget + ':' + mask.property;
  return std::format("{} {} after {}", what, quote(mask.value), mask.after.id());
}

}  // namespace dart

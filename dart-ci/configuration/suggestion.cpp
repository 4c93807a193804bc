#include "dart-ci/configuration/suggestion.h"

#include <algorithm>
#include <cctype>
#include <format>
#include <vector>

#include "engine/support/edit_distance.h"
#include "engine/support/text.h"

namespace dart {

std::optional<std::string_view> nearest_choice(std::string_view found,
                                               std::span<const std::string_view> choices) {
  constexpr std::size_t longest_misspelling = 64;
  found = found.substr(0, longest_misspelling);
  std::optional<std::string_view> nearest;
  std::size_t least = longest_misspelling;
  for (const std::string_view choice : choices) {
    const std::size_t distance = edit_distance(found, choice);
    const bool plausible =
        distance <= (choice.size() + 1) / 3 || (found.size() >= 3 && choice.starts_with(found));
    if (plausible && distance < least) {
      nearest = choice;
      least = distance;
    }
  }
  return nearest;
}

std::string suggest(std::string_view found, std::span<const std::string_view> choices) {
  const auto nearest = nearest_choice(found, choices);
  return std::format("{}The choices are: {}", nearest ? std::format("Did you mean `{}`? ", *nearest) : "",
                     join(choices, ", "));
}

}  // namespace dart

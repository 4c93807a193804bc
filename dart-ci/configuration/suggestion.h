#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace dart {

// The choice of which `found` could be a misspelling or the start.
std::optional<std::string_view> nearest_choice(std::string_view found,
                                               std::span<const std::string_view> choices);

// The end of an error message: the nearest choice, if there is one, and then all of them.
std::string suggest(std::string_view found, std::span<const std::string_view> choices);

}  // namespace dart

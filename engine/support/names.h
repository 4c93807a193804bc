#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

namespace dart {

// An enumeration is spelt in documents, reports and the configuration by one array of names, in its own
// order, which it supplies as `names_of(Enum)`.
template <typename Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

template <typename Enum>
constexpr std::optional<Enum> named(std::string_view name) {
  const auto names = names_of(Enum{});
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

}  // namespace dart

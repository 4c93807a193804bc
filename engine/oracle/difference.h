#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

namespace dart {

// One way in which what a step did is not what was recorded.
struct Difference {
  enum class Kind {
    changed,  // a property has another value
    added,
    removed,
    renamed,     // `actual` is the new path
    moved,       // `actual` is the new path
    unexpected,  // an effect: `property` is its kind and `actual` its text
    missing,     // an effect: `property` is its kind and `expected` its text
  };

  Kind kind = Kind::changed;
  std::string widget;
  std::string property;
  std::string expected;
  std::string actual;

  auto operator<=>(const Difference&) const = default;
};

inline constexpr auto difference_names = std::to_array<std::string_view>(
    {"changed", "added", "removed", "renamed", "moved", "unexpected", "missing"});
constexpr std::span<const std::string_view> names_of(Difference::Kind /*unused*/) { return difference_names; }

// One line: `Main/Total: text is "13", expected "12"`.
std::string describe(const Difference& difference);

}  // namespace dart

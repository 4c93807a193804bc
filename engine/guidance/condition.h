#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/gui/renames.h"
#include "engine/gui/state.h"

namespace dart {

// What a user states about a widget: `*/Paste is enabled`, `Main/Total:text contains "12"`.
struct Condition {
  enum class Test { is_there, equals, contains, changes };

  std::string text;                  // as it was written
  std::string widget;                // a pattern
  std::optional<Property> property;  // else the words or value that the widget shows
  Test test = Test::is_there;
  bool negated = false;
  std::string operand;

  // Throws if the text is no condition.
  static Condition parse(std::string_view written);
};

struct Breach {
  std::string widget;  // empty if there is none
  std::string found;   // `Main/Edit/Paste is disabled`
};

// How `state` breaks the condition, if it does. Every widget that the pattern matches must meet it.
std::optional<Breach> find_breach(const Condition& condition, const State& state, const State& before,
                                  const Renames& renames);

}  // namespace dart

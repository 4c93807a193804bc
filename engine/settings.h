#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/gui/event.h"
#include "engine/guidance/guidance.h"
#include "engine/oracle/level.h"

namespace dart {

inline constexpr std::uint64_t all_sequences = std::numeric_limits<std::uint64_t>::max();

// How many tests are wanted of each length.
using Lengths = std::map<int, std::uint64_t>;

inline constexpr int longest_length = 12;
inline constexpr std::string_view default_scenario = "application";

// The `tests` section of the configuration.
struct TestSettings {
  Lengths lengths{{1, all_sequences}, {2, 2000}};  // a count is shared among the components
  std::map<std::string, Lengths> components;       // by pattern; overrides `lengths` for the lengths it names
  bool count_menus = false;
  std::set<Verb> verbs;  // empty means all of them
  std::vector<std::string> skip;
  // More text to type into the widgets that match a pattern.
  std::vector<std::pair<std::string, std::vector<std::string>>> text;
  std::uint64_t across = 500;    // tests that leave a dialog and go on
  std::uint64_t explore = 6000;  // steps spent on long walks when recording

  // From the rest of the configuration.
  std::vector<std::string> scenarios{std::string(default_scenario)};
  std::vector<std::string> files;  // the names that file dialogs can be answered with
  Guidance guidance;
};

struct Replacement {
  std::string pattern;  // an ECMAScript regular expression
  std::string with;
};

// The `oracle` section of the configuration.
struct OracleSettings {
  Level record = Level::complete_visible;
  Level compare = Level::complete_visible;
  std::vector<std::string> ignore;  // `PATH` or `PATH:PROPERTY`
  std::vector<Replacement> replace;
  bool geometry = false;
  bool colours = false;

  std::vector<WidgetCorrection> corrections;  // from the section of that name
};

}  // namespace dart

#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/gui/gui_model.h"
#include "engine/guidance/condition.h"

// What a user teaches dart-ci: corrections, stated expectations and recordings.
namespace dart {

// Applied as widgets are identified, so that nothing later knows the widget as it was.
struct WidgetCorrection {
  std::string pattern;
  std::string name;  // its new last segment, or a whole path; empty drops the widget
  // Shared by the workers' copies. No state can tell afterwards that a widget was dropped.
  std::shared_ptr<std::atomic<bool>> has_matched = std::make_shared<std::atomic<bool>>();
};

// Patterns of events that no test may perform in a row. Opening a menu does not part them.
struct ForbiddenSequence {
  static constexpr std::string_view gap = "...";  // stands for any events
  static constexpr std::size_t longest = 32;

  std::string text;  // as it was written
  std::vector<std::string> events;
};

struct Expectation {
  std::string event;              // a pattern
  std::vector<Condition> when;    // the rest is checked only if these hold before the event
  std::vector<Condition> before;  // they hold wherever the event can be performed
  std::vector<Condition> after;
};

// What a person did under `dart-ci spy`.
struct SpyRecording {
  enum class Use { scenario, test, coverage };

  std::string name;
  Use use = Use::test;
  std::string from;  // the scenario that it starts at
  Sequence steps;
};

inline constexpr auto recording_use_names = std::to_array<std::string_view>({"scenario", "test", "coverage"});
constexpr std::span<const std::string_view> names_of(SpyRecording::Use /*unused*/) {
  return recording_use_names;
}

// The part of it that bears on which tests there are, and on how they are judged.
struct Guidance {
  std::vector<std::pair<std::string, EventClass>> classes;             // by pattern
  std::vector<std::pair<std::string, std::vector<std::string>>> text;  // all that a field is given to hold
  std::vector<ForbiddenSequence> forbidden;
  std::vector<Expectation> expectations;
  std::vector<SpyRecording> recordings;  // but for those that are scenarios
};

}  // namespace dart

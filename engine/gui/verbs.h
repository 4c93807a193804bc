#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/gui/event.h"
#include "engine/gui/state.h"
#include "engine/settings.h"

// Which events a state offers. A new verb is offered here, and carried out in platform/application/hands.cpp.
namespace dart {

// Arguments that mean something to both.
inline constexpr std::string_view least_value = "minimum";
inline constexpr std::string_view greatest_value = "maximum";
inline constexpr std::string_view foreign_text = "Привет 世界";
inline constexpr std::string_view new_file = "new";  // what saving is answered with, before the extension
inline constexpr std::string_view sample_file = "sample.txt";  // in the home, if the user names no files
inline constexpr std::string_view sample_folder = "folder";

struct OfferedEvent {
  enum class Standing { ready, in_closed_menu, disabled, skipped };

  Event event;
  Standing standing = Standing::ready;
  Event menu;  // opens the menu that it is in, where the widget tree tells
  const Widget* widget = nullptr;
};

// The events of the windows that are not behind a modal one, sorted. While a menu is open, only those in it.
std::vector<OfferedEvent> offered_events(const State& state, const TestSettings& settings);

// The modal window that has the input, or Main. Empty if there is no window.
std::string component_in(const State& state);

// Whether `inner`, which is directly in `outer`, can be used only while `outer` is open.
bool hides_until_open(const Widget& outer, const Widget& inner);

const Widget* innermost_open_menu(const State& state);

// The path of the widget that a user wrote as `path`, perhaps with labels. Unchanged if there is none.
std::string resolve_path(const State& state, const std::string& path);

}  // namespace dart

#pragma once

#include <string_view>

#include "engine/gui/event.h"
#include "engine/gui/renames.h"
#include "engine/gui/state.h"

// A user may call a widget by its recorded path, by today's, or by the labels that `state` has for it.
namespace dart {

bool names_widget(std::string_view pattern, std::string_view path, const State& state,
                  const Renames& renames);

// A pattern without a verb takes every event of its widget, and one without text takes any text.
bool names_event(std::string_view pattern, Event event, const State& state, const Renames& renames);

}  // namespace dart

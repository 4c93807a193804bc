#pragma once

#include "dart-ci/configuration/value.h"
#include "engine/gui/event.h"

// What the configuration and the recordings both hold.
namespace dart {

// dart-ci alone starts the application.
inline constexpr auto user_verb_names = std::span(verb_names).subspan<1>();

// The names of services, scenarios and recordings become parts of file names and test names.
std::string checked_name(const std::string& name);
std::string read_name(const Value& value);

Event read_step(const Value& value);

}  // namespace dart

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "platform/application/launch_plan.h"

namespace dart {

// What a toolkit says about itself changes with its version. A pattern for `oracle.ignore`.
inline constexpr const char* toolkits_own_text = "About Qt/*:text";

// The toolkits that this build of dart-ci can read, and those that it left out.
std::string describe_adapters();

// Whether the program, or a library that comes with it, has an OpenGL widget. OpenGL is off otherwise, since
// merely having it makes every start and snapshot several times dearer.
bool uses_opengl(const std::filesystem::path& program);

// How the widgets are read, and why, once the application has been started. `toolkit` is what it turned out
// to use.
std::string explain_route(const LaunchPlan& plan, std::string_view toolkit);

// What to say of an application whose window AT-SPI knows nothing about.
std::string why_unreadable(const LaunchPlan& plan);

}  // namespace dart

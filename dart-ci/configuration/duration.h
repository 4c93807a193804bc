#pragma once

#include <chrono>
#include <string_view>

namespace dart {

// Reads `500ms`, `90s`, `10m`, `1.5h` or `1h30m`. Throws on anything else, and on zero.
std::chrono::milliseconds parse_duration(std::string_view text);

}  // namespace dart

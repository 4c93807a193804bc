#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace dart {

// Reads an ISO 8601 date, which is in UTC unless it has an offset, or `real`, which gives nothing. Throws on
// anything else.
std::optional<std::chrono::sys_seconds> parse_date(const std::string& text);

}  // namespace dart

#pragma once

#include <map>
#include <string_view>

namespace dart {

// The bytes of the probe, the X server's hook and the adapters, by file name.
const std::map<std::string_view, std::string_view>& embedded_libraries();

}  // namespace dart

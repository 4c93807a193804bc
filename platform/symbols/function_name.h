#pragma once

#include <string>
#include <string_view>

namespace dart {

// What a person calls the function of a symbol: demangled, with no return type, parameters, symbol version or
// optimiser's suffix, so that it is the same in every build.
std::string function_name(std::string_view symbol);

}  // namespace dart

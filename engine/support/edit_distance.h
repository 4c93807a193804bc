#pragma once

#include <string_view>

namespace dart {

// Insertions, deletions, replacements and swaps of neighbours. Case does not count.
std::size_t edit_distance(std::string_view from, std::string_view to);

}  // namespace dart

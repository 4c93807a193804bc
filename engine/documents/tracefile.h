#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

// lcov's text format.
namespace dart {

// How often each statement ran, by file and line.
using LineCounts = std::map<std::string, std::map<std::uint32_t, std::int64_t>>;

// Passes over a damaged line.
LineCounts line_counts_of(std::string_view tracefile);

// Rewrites the function and branch records of lcov 2 as those of 1.16, which every reader knows. Throws at a
// damaged one.
std::string in_classic_format(std::string_view tracefile);

}  // namespace dart

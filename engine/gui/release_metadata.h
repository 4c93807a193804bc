#pragma once

#include <string>
#include <string_view>

namespace dart {

// Replaces each run of numbers, dates, times and commit hashes with `#`.
std::string strip_release_metadata(std::string_view text);

// The same, but only in the lines that have a copyright notice, or VERSION and a word about the build.
std::string strip_release_lines(std::string_view text);

// Whether either function is worth calling.
bool mentions_release(std::string_view text);

}  // namespace dart

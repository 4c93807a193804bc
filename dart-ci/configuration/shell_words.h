#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dart {

// Splits a command as a POSIX shell would, following its quotes and backslashes. No shell runs the result, so
// this throws on pipes, redirections and expansions, which would otherwise become arguments unnoticed.
std::vector<std::string> split_shell_words(std::string_view line);

}  // namespace dart

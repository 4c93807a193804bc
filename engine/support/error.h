#pragma once

#include <format>
#include <stdexcept>
#include <utility>

namespace dart {

// A reason why dart-ci could not test (exit status 2). The message says what was found, where, and what to
// do.
class Error : public std::runtime_error {
 public:
  template <typename... Arguments>
  explicit Error(std::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(std::format(format, std::forward<Arguments>(arguments)...)) {}
};

}  // namespace dart

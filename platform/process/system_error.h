#pragma once

#include <cerrno>
#include <cstring>
#include <string_view>

#include "engine/support/error.h"

namespace dart {

// Returns a system call's result, or throws "cannot ACTION: REASON" if it failed.
inline int checked(long result, std::string_view action) {
  if (result < 0) throw Error("cannot {}: {}", action, std::strerror(errno));
  return static_cast<int>(result);
}

}  // namespace dart

#pragma once

#include <gmock/gmock.h>

#include <string>

#include "engine/support/error.h"

namespace dart {

inline auto throws_error_with(const std::string& words) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

}  // namespace dart

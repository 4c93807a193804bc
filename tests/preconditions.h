#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

// The only ways to skip a test; scripts/lint rejects any other.

// .ci/run sets DART_CI_REQUIRE_PACKAGES, so a missing package fails it.
#define REQUIRE_PACKAGE(is_installed, name)                                                    \
  if (!(is_installed)) {                                                                       \
    if (std::getenv("DART_CI_REQUIRE_PACKAGES") != nullptr) FAIL() << (name) << " is missing"; \
    GTEST_SKIP() << (name) << " is missing";                                                   \
  }

// `is_available` must not come from the code under test.
#define REQUIRE_KERNEL_FEATURE(is_available, name) \
  if (!(is_available)) GTEST_SKIP() << "this machine does not provide " << (name)

// Other projects' files are kept beside the checkout, in a directory that may be absent.
#define REQUIRE_SHARED_DIRECTORY()                      \
  if (!std::filesystem::exists(dart::shared_directory)) \
  GTEST_SKIP() << dart::shared_directory << " is missing"

namespace dart {

inline const std::filesystem::path shared_directory = SOURCE_DIR "/../shared";

}  // namespace dart

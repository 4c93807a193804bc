#pragma once

#include <sys/utsname.h>

#include <format>
#include <string>

namespace dart {

// The path of a `driver`, such as "g++", of a GCC `version` that tests/install-tools installs.
inline std::string get_test_compiler(int version, std::string_view driver) {
  utsname system{};
  uname(&system);
  return std::format("{}/../tools/gcc{}/bin/{}-conda-linux-gnu-{}", BINARY_DIR, version,
                     static_cast<const char*>(system.machine), driver);
}

}  // namespace dart

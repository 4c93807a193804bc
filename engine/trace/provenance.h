#pragma once

#include <map>
#include <string>

namespace dart {

// What a run was made with: "dart-ci", "toolkit" and "distribution", each with its version.
using Provenance = std::map<std::string, std::string>;

}  // namespace dart

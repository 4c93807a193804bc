#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "dart-ci/configuration/value.h"

namespace dart {

// One row of a table of keys. The sections are implied by the dots in the paths.
struct Key {
  std::string_view path;  // `application.timeouts.start`
  std::function<void(const Value&)> read;
  bool required = false;
};

// Reads a mapping in the table's order, so that a row can depend on those above it. A key without a value
// counts as absent, but a section's own row, if it has one, is read even then. Fails on an unknown key.
void read_keys(const Value& mapping, const std::vector<Key>& table);

}  // namespace dart

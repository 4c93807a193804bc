#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace dart {

// YAML with its aliases expanded. Every key is text, and appears once in its mapping.
struct YamlNode {
  enum class Kind { nothing, text, list, mapping };

  Kind kind = Kind::nothing;
  int line = 1;
  std::string text;
  std::vector<YamlNode> keys;      // of a mapping
  std::vector<YamlNode> children;  // the items of a list, or the value of each key
};

// Throws an Error that starts with `FILE:LINE:` if the file is not one well-formed document of a sane size.
YamlNode read_yaml_file(const std::filesystem::path& file);

}  // namespace dart

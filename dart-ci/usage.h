#pragma once

#include <string>
#include <vector>

namespace dart {

// The command line, as the manual page and the shells' completions tell it.
struct Usage {
  struct Option {
    std::vector<std::string> names;  // with their dashes; none for a positional argument
    std::string value;               // what it takes, such as FILE; empty for a flag
    std::vector<std::string> choices;
    std::string description;
    bool value_is_optional = false;
  };

  std::string name;
  std::string description;
  std::string footer;
  std::vector<Option> options;
  std::vector<Usage> commands;
};

}  // namespace dart

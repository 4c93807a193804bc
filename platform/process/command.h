#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace dart {

struct Command {
  std::vector<std::string> arguments;              // the first is the program's absolute path
  std::map<std::string, std::string> environment;  // all of it: nothing is inherited
  std::filesystem::path directory;
};

struct ExitStatus {
  int code = 0;
  int signal = 0;  // if not zero, the process was killed and `code` means nothing
};

}  // namespace dart

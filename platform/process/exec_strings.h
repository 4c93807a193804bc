#pragma once

#include <map>
#include <string>
#include <vector>

namespace dart {

// Arguments or an environment, in the form that `execve` takes.
class ExecStrings {
 public:
  explicit ExecStrings(std::vector<std::string> strings) : strings_(std::move(strings)) {
    for (std::string& text : strings_) pointers_.push_back(text.data());
    pointers_.push_back(nullptr);
  }
  explicit ExecStrings(const std::map<std::string, std::string>& environment)
      : ExecStrings(assignments(environment)) {}
  ExecStrings(const ExecStrings&) = delete;
  ExecStrings& operator=(const ExecStrings&) = delete;

  char** get() { return pointers_.data(); }

 private:
  static std::vector<std::string> assignments(const std::map<std::string, std::string>& environment) {
    std::vector<std::string> result;
    for (const auto& [name, value] : environment) result.push_back(name + '=' + value);
    return result;
  }

  std::vector<std::string> strings_;
  std::vector<char*> pointers_;
};

}  // namespace dart

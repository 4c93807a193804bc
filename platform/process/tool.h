#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "platform/process/command.h"

namespace dart {

struct ToolResult {
  ExitStatus status;
  std::string output;
  std::string errors;

  [[nodiscard]] bool succeeded() const { return status.code == 0 && status.signal == 0; }
};

// Every executable of that name on PATH, in order.
std::vector<std::filesystem::path> find_programs(const std::string& name);

// Searches PATH, unless the name has a slash. The result is absolute.
std::optional<std::filesystem::path> find_program(const std::string& name);

// Runs a trusted program (lcov, git) to its end, in dart-ci's own environment. Throws if it is not installed.
ToolResult run_tool(const std::vector<std::string>& arguments, const std::filesystem::path& directory = ".");

}  // namespace dart

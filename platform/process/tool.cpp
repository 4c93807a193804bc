#include "platform/process/tool.h"

#include <cstdlib>
#include <sstream>

#include "engine/support/error.h"
#include "platform/process/captured_stream.h"
#include "platform/process/child_process.h"

namespace dart {
namespace {

std::optional<std::filesystem::path> if_executable(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!is_regular_file(file, ignored) || access(file.c_str(), X_OK) != 0) return std::nullopt;
  return absolute(file).lexically_normal();
}

}  // namespace

std::vector<std::filesystem::path> find_programs(const std::string& name) {
  const char* search_path = std::getenv("PATH");
  std::istringstream directories(search_path ? search_path : "/usr/bin:/bin");
  std::vector<std::filesystem::path> programs;
  for (std::string directory; std::getline(directories, directory, ':');) {
    if (auto program = if_executable(std::filesystem::path(directory) / name)) programs.push_back(*program);
  }
  return programs;
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
  if (name.contains('/')) return if_executable(name);
  const auto programs = find_programs(name);
  return programs.empty() ? std::nullopt : std::optional(programs.front());
}

ToolResult run_tool(const std::vector<std::string>& arguments, const std::filesystem::path& directory) {
  const auto program = find_program(arguments.front());
  if (!program) throw Error("{} was not found on PATH: install it", arguments.front());
  Command command{.arguments = arguments, .directory = directory};
  command.arguments.front() = *program;
  const CapturedStream output;
  const CapturedStream errors;
  ChildProcess child(
      command, {.output = output.descriptor(), .errors = errors.descriptor(), .inherits_environment = true});
  return {child.wait(), output.text(), errors.text()};
}

}  // namespace dart

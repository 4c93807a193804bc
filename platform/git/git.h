#pragma once

#include "platform/process/tool.h"

namespace dart {

// Runs git with no hooks, and with paths that are never patterns.
inline ToolResult git(std::vector<std::string> arguments, const std::filesystem::path& folder = ".") {
  arguments.insert(arguments.begin(), {"git", "--literal-pathspecs", "-c", "core.hooksPath=/dev/null"});
  return run_tool(arguments, folder);
}

}  // namespace dart

#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "platform/process/command.h"

// Starting this same program again, in a role that `run_as_helper` knows.
namespace dart {

// Works even if a build has replaced the file since this process started.
inline constexpr const char* own_executable = "/proc/self/exe";

// The environment holds only what the dynamic loader needs, so it holds no secret.
Command own_command(std::string_view role, const std::filesystem::path& executable = own_executable);

// The shared libraries that a sandbox must show for this program to start in it.
std::vector<std::filesystem::path> own_libraries();

// For a role that cleans up after dart-ci: a signal sent to every process of a cancelled job must not stop
// it.
void become_guardian(const char* process_name);

}  // namespace dart

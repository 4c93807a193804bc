#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/subject/fault.h"
#include "platform/probe/wire.h"

// Decodes what the probe says about faults.
namespace dart {

std::string get_signal_name(int signal);
std::string describe_timeout(std::chrono::milliseconds timeout);

// Each reads the frames that end `message`.
std::vector<Frame> read_native_stack(wire::Reader& message, const std::filesystem::path& project);
std::vector<Frame> read_managed_stack(wire::Reader& message, const std::filesystem::path& project);

// Reads and removes the fault file in `link_directory`, if there is one.
std::optional<Fault> take_survived_fault(const std::filesystem::path& link_directory,
                                         const std::filesystem::path& project,
                                         std::chrono::milliseconds step_timeout);

}  // namespace dart

#pragma once

#include <chrono>
#include <filesystem>
#include <span>

#include "platform/process/descriptor.h"

namespace dart {

using Deadline = std::chrono::steady_clock::time_point;

// A Unix stream socket that accepts without blocking.
Descriptor listen_at(const std::filesystem::path& path);
Descriptor accept_from(const Descriptor& listener);

// The index of the first descriptor that is readable or closed, or -1 at the deadline. Negative ones are left
// out.
int wait_for_any(std::span<const int> descriptors, Deadline deadline);

}  // namespace dart

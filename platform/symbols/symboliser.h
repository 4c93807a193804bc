#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "engine/subject/fault.h"

namespace dart {

struct CodeAddress {
  std::filesystem::path module;
  std::uint64_t offset = 0;  // the address less the module's load bias; inside the instruction, not after it
};

// Names the frames of a stack, with a frame more for each inlined call. Safe to call from any thread.
std::vector<Frame> symbolise(std::span<const CodeAddress> stack, const std::filesystem::path& project);

}  // namespace dart

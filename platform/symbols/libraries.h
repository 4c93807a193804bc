#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace dart {

// The shared libraries that a program links. None for a script.
std::vector<std::filesystem::path> linked_libraries(const std::filesystem::path& program);

// Whether the module needs a symbol whose name starts with one of these. False if it is no ELF file.
bool imports_any(const std::filesystem::path& module, std::span<const std::string_view> prefixes);

}  // namespace dart

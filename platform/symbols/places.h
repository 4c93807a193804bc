#pragma once

#include <filesystem>

// Where code lives: in the project, or in the system. Paths are absolute and normal, and compared as text.
namespace dart {

bool is_inside(const std::filesystem::path& file, const std::filesystem::path& folder);

// Relative to the project if the file is inside it, else unchanged.
std::filesystem::path project_relative(const std::filesystem::path& file,
                                       const std::filesystem::path& project);

bool is_system_library(const std::filesystem::path& library);

// A header of the compiler or of an installed library, wherever that was installed.
bool is_system_header(const std::filesystem::path& file, const std::filesystem::path& project);

}  // namespace dart

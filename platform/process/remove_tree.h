#pragma once

#include <filesystem>

namespace dart {

// Removes a file or folder whatever permissions the application left on it, and never follows a link. Returns
// whether it is gone.
bool remove_tree(const std::filesystem::path& path);

}  // namespace dart

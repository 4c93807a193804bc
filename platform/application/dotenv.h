#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace dart {

// The values in the project's `.env` files that git does not track, each with `${NAME}`, the longest first.
std::vector<std::pair<std::string, std::string>> find_dotenv_secrets(const std::filesystem::path& project);

}  // namespace dart

#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "platform/application/settings.h"

namespace dart {

// What a file in the home holds, if it is a document of text that the tests gave the application or named for
// it. Other files, and other formats, hold window sizes, versions and the like, which are no regression.
std::optional<std::string> saved_document(const std::filesystem::path& home,
                                          const std::filesystem::path& file,
                                          const ApplicationSettings& settings);

}  // namespace dart

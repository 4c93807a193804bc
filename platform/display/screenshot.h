#pragma once

#include <filesystem>
#include <optional>

#include "platform/display/connection.h"

namespace dart {

// Saves that part of the screen as a PNG, with a frame around `mark`.
void save_screenshot(const XConnection& x, Rectangle area, std::optional<Rectangle> mark,
                     const std::filesystem::path& file);

}  // namespace dart

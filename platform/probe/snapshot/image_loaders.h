#pragma once

#include <string_view>

// From gdk-pixbuf 2.44 and GTK 4.20, images are decoded by glycin, in child processes that it keeps for
// reuse.
namespace dart::probe {

inline bool is_image_loader(std::string_view program) { return program.contains("/glycin-loaders/"); }

// Kills the loaders, which would prevent a snapshot, unless one holds an image. glycin starts another on
// demand.
void stop_idle_image_loaders();

}  // namespace dart::probe

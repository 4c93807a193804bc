#pragma once

#include <filesystem>
#include <string_view>

#include "platform/process/descriptor.h"

// The janitor makes a scratch folder, so that there is no moment at which the folder exists without it. It
// gets a pattern and sends the path over its standard input, a socket, and removes the folder when the other
// end closes.
namespace dart {

inline constexpr std::string_view janitor_role = "--internal-janitor";

// Sent by an owner that is alive, and has ended the folder's users itself.
inline constexpr std::string_view remove_at_once = "remove";

int run_janitor();

// If `path` lies in a scratch folder whose owner dies, the janitor waits until the result is closed: a
// process that is still dying could otherwise make the folder again.
Descriptor delay_janitor(const std::filesystem::path& path);

}  // namespace dart

#pragma once

#include <map>
#include <string>
#include <string_view>

namespace dart {

// The widgets that have been renamed or moved since they were recorded. They keep their first path everywhere
// but in reports. Each key is the path that the widget would be given today, under its parent's kept path.
using Renames = std::map<std::string, std::string, std::less<>>;

// What a user sees today of the widget that is recorded as `path`.
std::string current_path(std::string_view path, const Renames& renames);

}  // namespace dart

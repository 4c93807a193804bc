#include "platform/symbols/places.h"

#include <algorithm>
#include <array>

namespace dart {

namespace fs = std::filesystem;

bool is_inside(const fs::path& file, const fs::path& folder) {
  const fs::path relative = file.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

fs::path project_relative(const fs::path& file, const fs::path& project) {
  return is_inside(file, project) ? file.lexically_relative(project) : file;
}

bool is_system_library(const fs::path& library) {
  constexpr std::array folders{"/usr/lib", "/usr/lib64", "/lib", "/lib64"};
  return std::ranges::any_of(folders, [&](const char* folder) { return is_inside(library, folder); });
}

bool is_system_header(const fs::path& file, const fs::path& project) {
  if (is_inside(file, "/usr/include")) return true;
  return !is_inside(file, project) && std::find(file.begin(), file.end(), "include") != file.end();
}

}  // namespace dart

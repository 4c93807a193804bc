#include "engine/gui/renames.h"

#include <algorithm>

#include "engine/gui/path.h"

namespace dart {

std::string current_path(std::string_view path, const Renames& renames) {
  if (renames.empty()) return std::string(path);
  std::string current;
  // Two containers that changed places would otherwise lead round in a circle.
  for (std::size_t moves_left = renames.size(); !path.empty(); path = parent_of(path)) {
    const auto rename = std::ranges::find(renames, path, &Renames::value_type::second);
    if (rename != renames.end() && moves_left > 0) {
      path = rename->first;
      --moves_left;
    }
    current.insert(0, std::string(last_segment(path)) + (current.empty() ? "" : "/"));
  }
  return current;
}

}  // namespace dart

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reading /proc, where anything can vanish at any moment: what is gone reads as empty.
namespace dart {

// The processes, threads or descriptors that a folder lists.
std::vector<int> numbered_entries(const std::string& folder);

// The number on the line that starts with `label`.
std::optional<int> proc_field(const std::string& file, std::string_view label);

std::string link_target(const std::string& link);

}  // namespace dart

#pragma once

#include <filesystem>
#include <string>

#include "engine/impact/test_map.h"

namespace dart {

std::string test_map_document(const TestMap& map);
TestMap read_test_map_document(const std::filesystem::path& file);

}  // namespace dart

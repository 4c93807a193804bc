#include "platform/coverage/advice.h"

#include <algorithm>
#include <format>
#include <vector>

namespace dart {
namespace {

struct BuildSystem {
  std::string name;
  std::vector<std::string> marker_files;
  std::string command;
};

std::vector<BuildSystem> known_build_systems() {
  return {
      {"CMake",
       {"CMakeLists.txt"},
       "cmake -B build -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=--coverage -DCMAKE_CXX_FLAGS=--coverage"},
      {"Meson", {"meson.build"}, "meson setup build --buildtype=debug -Db_coverage=true"},
      {"Autotools",
       {"configure.ac", "configure.in"},
       "./configure CFLAGS='--coverage -O0 -g' CXXFLAGS='--coverage -O0 -g' LDFLAGS=--coverage"},
  };
}

}  // namespace

std::string coverage_advice(const std::filesystem::path& project) {
  std::vector<BuildSystem> systems = known_build_systems();
  const auto is_unused = [&](const BuildSystem& system) {
    return std::ranges::none_of(system.marker_files,
                                [&](const auto& file) { return exists(project / file); });
  };
  if (!std::ranges::all_of(systems, is_unused)) std::erase_if(systems, is_unused);

  std::string advice = "To measure code coverage, build with GCC and --coverage:";
  for (const BuildSystem& system : systems)
    advice += std::format("\n  {:<10} {}", system.name, system.command);
  return advice;
}

}  // namespace dart

#include "platform/coverage/gcov_programs.h"

#include <cstdio>
#include <format>
#include <map>
#include <ranges>
#include <set>

#include "engine/support/error.h"
#include "platform/process/tool.h"

namespace dart {

std::vector<GcovProgram> find_gcov_programs() {
  using Version = wire::GcovVersion;
  std::vector<std::filesystem::path> paths = find_programs("gcov");
  for (int gcc = Version::oldest_known; gcc <= Version::newest_known; ++gcc)
    paths.append_range(find_programs(std::format("gcov-{}", gcc)));

  std::map<int, GcovProgram> by_version;
  for (std::set<std::filesystem::path> visited; const std::filesystem::path& path : paths) {
    if (!visited.insert(canonical(path)).second) continue;
    // "gcov (Debian 12.2.0-14) 12.2.0"
    const std::string banner = run_tool({path, "--version"}).output;
    unsigned major = 0;
    unsigned minor = 0;
    if (std::sscanf(banner.c_str(), "%*[^)]) %2u.%1u", &major, &minor) != 2) continue;
    const auto version = Version::of_release(major, minor);
    if (version.is_known()) by_version.try_emplace(version.gcc(), path, version);
  }
  if (by_version.empty())
    throw Error("no gcov of GCC {} to {} is on PATH: install one", Version::oldest_known,
                Version::newest_known);
  return {std::from_range, std::views::values(by_version)};
}

}  // namespace dart

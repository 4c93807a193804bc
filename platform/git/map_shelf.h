#pragma once

#include "engine/impact/test_map.h"
#include "platform/git/repository.h"

namespace dart {

// The last few test maps, by setup and commit. It is only a cache: one that cannot be written or read is
// missing.
class MapShelf {
 public:
  MapShelf(const Repository& repository, std::string setup)
      : repository_(repository), folder_(repository.own_folder() / "dart-ci"), setup_(std::move(setup)) {}

  void keep(const std::string& head, const TestMap& map) const;

  // That of the commit or its nearest ancestor, else the newest.
  [[nodiscard]] std::optional<TestMap> nearest(const std::string& commit) const;

 private:
  [[nodiscard]] std::filesystem::path file_for(const std::string& head) const;
  [[nodiscard]] std::vector<std::filesystem::path> newest_first() const;

  const Repository& repository_;
  std::filesystem::path folder_;
  std::string setup_;
};

}  // namespace dart

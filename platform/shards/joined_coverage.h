#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "engine/shards/merge.h"
#include "platform/coverage/object_coverage.h"

namespace dart {

// Adds up the coverage reports of shards, each of which may have been built in a folder of its own.
class JoinedCoverage {
 public:
  explicit JoinedCoverage(std::filesystem::path project) : project_(std::move(project)) {}

  void add(const FinishedShard& shard);

  // Writes coverage.info and cobertura.xml, unless nothing was added.
  [[nodiscard]] CodeCoverage write(const std::filesystem::path& out) const;

 private:
  void add_object(ObjectCoverage object);

  std::filesystem::path project_;
  std::vector<ObjectCoverage> objects_;
  std::map<std::string, std::size_t> object_indexes_;  // by `get_identity`
  std::set<int> lengths_;
  std::map<std::string, std::map<std::uint32_t, int>> length_by_line_;  // by absolute path
};

}  // namespace dart

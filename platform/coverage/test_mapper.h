#pragma once

#include <map>
#include <optional>

#include "engine/impact/test_map.h"
#include "platform/coverage/source_functions.h"

namespace dart {

// Notes which functions each step of a run executes.
class TestMapper {
 public:
  explicit TestMapper(SourceFunctions& functions) : functions_(functions) {}

  void add(StepId step, const CodeHits& hits);

  // Without its commit and setup, and with paths relative to `top`. None without a coverage build, or if a
  // source file is newer than that.
  [[nodiscard]] std::optional<TestMap> map(const std::filesystem::path& top) const;

 private:
  SourceFunctions& functions_;
  std::map<FunctionSet, std::uint32_t> sets_;
  std::unordered_map<StepId, std::uint32_t> set_of_step_;
  bool lacks_notes_ = false;
};

// As a map holds it. Empty if the file is gone.
std::string digest_of_source(const std::filesystem::path& file);

}  // namespace dart

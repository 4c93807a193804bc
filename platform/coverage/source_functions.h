#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "platform/coverage/build_tree.h"
#include "platform/coverage/counter_map.h"
#include "platform/coverage/coverage_settings.h"

namespace dart {

// A function of the reported sources, in one object file.
struct CompiledFunction {
  FunctionNotes notes;  // with canonical file names
  std::uint32_t first_counter = 0;
  std::uint32_t object = 0;  // the first counter of its object file
};

// Tells which of the application's functions a counter is in. It reads an object's notes when it first needs
// them, and throws if they are missing. For one thread at a time.
class SourceFunctions {
 public:
  SourceFunctions(const CounterMap& counters, CoverageSettings settings)
      : counters_(counters), settings_(std::move(settings)) {}

  // An index into `all`. None for the code of system headers and generators.
  std::optional<std::uint32_t> holder_of(std::uint32_t counter);

  // Of every object file that the application has loaded.
  const std::vector<CompiledFunction>& all();

  // For a hit whose kind is `function`: its name if it is in the reported sources, else nothing.
  const std::string& own_name_of(std::uint32_t function);

  // Every file of the project's that has code in those objects, generated ones too, with when it was
  // compiled.
  [[nodiscard]] const std::map<std::filesystem::path, std::filesystem::file_time_type>& files() const {
    return files_;
  }

 private:
  void load_new_objects();
  void load(const CountedObject& object);

  const CounterMap& counters_;
  CoverageSettings settings_;
  std::optional<BuildTree> build_;
  std::vector<CompiledFunction> functions_;
  std::vector<std::optional<std::uint32_t>> holders_;  // by counter
  std::set<std::string> names_;
  std::map<std::uint32_t, std::string> own_names_;
  std::map<std::filesystem::path, std::filesystem::file_time_type> files_;
};

}  // namespace dart

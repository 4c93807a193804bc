#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/reduction/reduction.h"
#include "engine/shards/shard.h"
#include "engine/trace/trace.h"
#include "reporters/common/gates.h"

namespace dart {

inline constexpr std::string_view default_configuration = "dart-ci.yml";
inline constexpr std::string_view default_baseline = "dart-baseline";
inline constexpr std::string_view default_out = "dart-out";

// What the command line says.
struct Options {
  std::optional<std::filesystem::path> config;
  std::filesystem::path baseline = default_baseline;
  std::filesystem::path out = default_out;
  std::vector<std::string> command;  // what follows `--`
  int jobs = 0;                      // zero for the cores available
  std::vector<std::string> filters;
  bool reduced = false;
  std::optional<std::string> changed;  // the revision, which may be empty
  std::optional<Shard> shard;
  bool cold = false;
  bool record = false;
  FailOn fail_on = FailOn::difference;
  Gates gates;
  std::chrono::milliseconds explore{};

  std::vector<std::filesystem::path> shard_folders;  // merge
  std::string accepting_label;                       // job: set if the baseline is another revision's
  std::string shell;                                 // completion

  std::vector<std::filesystem::path> models;  // the files of a behavioural model
  std::string generator;
  std::optional<std::uint64_t> seed;
  std::vector<std::filesystem::path> traces;  // those that translated tests wrote
  std::string language;                       // translate

  std::string recording;               // spy: its name
  std::string use;                     // spy: scenario, test or coverage
  std::string from{default_scenario};  // spy
  std::vector<std::string> secrets;    // spy: names of environment variables

  std::vector<std::string> patterns;  // approve
  bool crashes = false;
  std::string test;  // replay
  bool visible = false;
  bool debugger = false;
  std::chrono::milliseconds budget{};       // init
  int lengths = 4;                          // matrix
  Strategy strategy = Strategy::behaviour;  // reduce
};

// Exit statuses.
enum class Status { passed = 0, failed = 1, could_not_test = 2 };

}  // namespace dart

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "engine/documents/tracefile.h"
#include "platform/coverage/coverage_report.h"
#include "platform/process/scratch_folder.h"

namespace dart {

// A project in a scratch folder, with the subjects in src/, to compile into build/ and to run.
class SampleProject {
 public:
  // `compiler` is a GCC driver; its gcov has the same name, with "gcov" for "gcc".
  explicit SampleProject(std::string compiler = "gcc");

  // Runs shell commands in build/ and returns their output; throws if they fail. $CC compiles with coverage,
  // $STEPS_LIBRARY links the steps, and $GCOV matches $CC.
  std::string shell(const std::string& commands) const;

  // A program, a library that it links and a plug-in that it loads; and an object that nothing links.
  void build_editor() const;
  static constexpr const char* editor = "LD_LIBRARY_PATH=. ./editor \"$PWD/plugin.so\"";

  // Runs a subject with the probe, and adds what it reported to the members below.
  void run_probed(const std::string& command);

  // What gcov says of the .gcda files that plain runs left in build/.
  [[nodiscard]] LineCounts native_counts() const;

  CodeCoverage report(CoverageSettings settings = {}) const;
  [[nodiscard]] LineCounts reported_counts() const;

  [[nodiscard]] std::filesystem::path out() const { return scratch_.path() / "out"; }

 private:
  ScratchFolder scratch_;
  std::string compiler_;

 public:
  std::filesystem::path root = scratch_.path() / "my project";
  CounterMap counters;
  std::vector<CodeHits> steps;
  std::map<int, CodeCounts> counts_by_length;
};

}  // namespace dart

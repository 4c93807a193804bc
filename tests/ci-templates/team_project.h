#pragma once

#include <gmock/gmock.h>

#include <map>

#include "engine/support/files.h"
#include "platform/process/tool.h"
#include "tests/temporary_folder.h"
#include "tests/trace_queries.h"

namespace dart {

using Variables = std::map<std::string, std::string>;

inline const std::filesystem::path templates = SOURCE_DIR "/ci-templates";

// A git repository with the counter's source, in a path with spaces, and a shell that has the built dart-ci.
class TeamProject : public testing::Test {
 protected:
  TeamProject();

  // Runs bash in the project. Nothing of the tests' own environment reaches it but PATH.
  ToolResult shell(const std::string& script, const Variables& more = {}) const;
  // Expects that it succeeds, and returns what it printed.
  std::string succeed(const std::string& script, const Variables& more = {}) const;
  [[nodiscard]] bool has(const std::string& program) const {
    return shell("command -v " + program).succeeded();
  }

  void record() const;
  // Each commits its change.
  void edit(const std::string& from, const std::string& to) const;
  void count_in_twos() const { edit("count + 1", "count + 2"); }
  void crash_in_reset() const { edit("show(0);", "show(*(volatile int*)0);"); }

  [[nodiscard]] Trace trace_in(const std::filesystem::path& out) const;

  const TemporaryFolder folder;
  const std::filesystem::path project = folder / "the project";
  Variables variables;
};

// Matches a ToolResult.
testing::Matcher<const ToolResult&> exits(int status, const std::string& saying = "");
void PrintTo(const ToolResult& result, std::ostream* stream);

}  // namespace dart

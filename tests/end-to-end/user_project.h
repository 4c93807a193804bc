#pragma once

#include <gmock/gmock.h>

#include "engine/documents/baseline_documents.h"
#include "engine/support/files.h"
#include "platform/process/tool.h"
#include "tests/temporary_folder.h"
#include "tests/trace_queries.h"

namespace dart {

using Words = std::vector<std::string>;

std::string fixture(std::string_view name);

// A folder in which a user runs the built dart-ci.
class UserProject : public testing::Test {
 protected:
  static constexpr const char* default_tests = "{}";

  // Writes dart-ci.yml. `variant` becomes FIXTURE.
  void use(const std::string& program, const std::string& variant = "");
  [[nodiscard]] Words command_for(const Words& arguments) const;
  ToolResult dart_ci(const Words& arguments) const;
  // Each expects that it succeeds, and returns what it printed.
  std::string succeed(const Words& arguments) const;
  std::string git(Words arguments) const;
  // `dart-ci run`, which must exit with that status.
  Trace run(int status, Words flags = {}) const;

  [[nodiscard]] Trace last_trace() const;
  [[nodiscard]] Documents baseline_files() const;
  [[nodiscard]] Baseline baseline() const { return read_baseline(baseline_files(), "dart-baseline"); }
  void expect_valid(const std::string& report, const std::string& option, const std::string& schema) const;
  void expect_valid_junit() const { expect_valid("junit.xml", "--schema", "junit-10.xsd"); }
  void start_repository() const;
  void commit() const;

  const TemporaryFolder folder;
  std::string tests = "{lengths: {1: all, 2: 30}, across: 10, explore: 0}";
  std::string application;  // more of that section, in lines indented by two
  std::string environment;  // more of its variables, in lines indented by four
  std::string sections;
  Words variables;  // NAME=VALUE, for dart-ci itself
  int jobs = 1;
};

MATCHER_P2(ExitsSaying, status, text, "") {
  *result_listener << "which exited with " << arg.status.code << " and printed:\n"
                   << arg.output << arg.errors;
  return arg.status.signal == 0 && arg.status.code == status &&
         (arg.output + arg.errors).find(text) != std::string::npos;
}

}  // namespace dart

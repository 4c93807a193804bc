#include "tests/end-to-end/user_project.h"

#include <format>

#include "engine/documents/baseline_folder.h"
#include "engine/documents/trace_document.h"
#include "tests/preconditions.h"

namespace dart {

std::string fixture(std::string_view name) { return std::format("{}/fixtures/{}", BINARY_DIR, name); }

void UserProject::use(const std::string& program, const std::string& variant) {
  write_file(folder / "dart-ci.yml",
             std::format(R"(application:
  command: ["{}"]
  environment:
    FIXTURE: "{}"
{}
{}
tests: {}
{}
)",
                         program, variant, environment, application, tests, sections));
}

Words UserProject::command_for(const Words& arguments) const {
  Words command{find_program("env").value(), "--unset=CI"};
  command.insert(command.end(), variables.begin(), variables.end());
  command.insert(command.end(), {BINARY_DIR "/dart-ci", "--jobs", std::to_string(jobs)});
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

ToolResult UserProject::dart_ci(const Words& arguments) const {
  return run_tool(command_for(arguments), folder.path());
}

std::string UserProject::succeed(const Words& arguments) const {
  const ToolResult result = dart_ci(arguments);
  EXPECT_THAT(result, ExitsSaying(0, "")) << arguments.front();
  return result.output;
}

std::string UserProject::git(Words arguments) const {
  // The machine's own settings, and a repository whose hook runs these tests, must not reach this one.
  arguments.insert(arguments.begin(),
                   {"env", "--ignore-environment", "GIT_CONFIG_NOSYSTEM=1", find_program("git").value(), "-c",
                    "user.name=Test", "-c", "user.email=test@example.invalid"});
  const ToolResult result = run_tool(arguments, folder.path());
  EXPECT_THAT(result, ExitsSaying(0, ""));
  return result.output;
}

Trace UserProject::run(int status, Words flags) const {
  flags.insert(flags.begin(), "run");
  EXPECT_THAT(dart_ci(flags), ExitsSaying(status, ""));
  return last_trace();
}

Trace UserProject::last_trace() const { return read_trace_document(folder / "dart-out/trace.xml"); }

Documents UserProject::baseline_files() const { return load_documents(folder / "dart-baseline"); }

void UserProject::expect_valid(const std::string& report, const std::string& option,
                               const std::string& schema) const {
  const auto check = [&](const Words& more) {
    Words command{"xmllint", "--noout", "--nonet", "dart-out/" + report};
    command.append_range(more);
    EXPECT_THAT(run_tool(command, folder.path()), ExitsSaying(0, ""));
  };
  check({});
  // Without the schemas the rest of the test still runs, and is reported as skipped unless it fails.
  REQUIRE_SHARED_DIRECTORY();
  check({option, shared_directory / "schemas" / schema});
}

void UserProject::start_repository() const {
  git({"init", "--initial-branch=main"});
  commit();
}

void UserProject::commit() const {
  git({"add", "dart-baseline"});
  git({"commit", "--message=Update the baseline"});
}

}  // namespace dart

#include "tests/ci-templates/team_project.h"

#include <cstdlib>
#include <format>

#include "engine/documents/trace_document.h"
#include "engine/support/text.h"

namespace dart {

TeamProject::TeamProject()
    : variables{{"PATH", std::format("{0}:{1}:{0}/../tools/validators/bin", BINARY_DIR, std::getenv("PATH"))},
                {"HOME", folder.path()},
                {"TEMPLATES", templates},
                {"GIT_CONFIG_NOSYSTEM", "1"}} {
  copy(std::filesystem::path(SOURCE_DIR "/tests/ci-templates/subjects/counter"), project);
  write_file(project / ".gitignore", "/build\n");
  write_file(folder / ".gitconfig", "[user]\nname = Test\nemail = test@example.invalid\n");
  succeed("git init --initial-branch=main && git add . && git commit --message=Count");
}

ToolResult TeamProject::shell(const std::string& script, const Variables& more) const {
  std::vector<std::string> command{"env", "--ignore-environment"};
  for (const Variables* set : {&variables, &more}) {
    for (const auto& [name, value] : *set) command.push_back(name + '=' + value);
  }
  command.insert(command.end(), {"bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script});
  return run_tool(command, project);
}

std::string TeamProject::succeed(const std::string& script, const Variables& more) const {
  const ToolResult result = shell(script, more);
  EXPECT_THAT(result, exits(0)) << script;
  return result.output;
}

void TeamProject::record() const {
  succeed(
      "make && dart-ci run -j1 -- build/counter && rm -r build dart-out && git add . && git commit -m "
      "Record");
}

void TeamProject::edit(const std::string& from, const std::string& to) const {
  std::string source = read_file(project / "counter.c");
  replace_all(source, from, to);
  write_file(project / "counter.c", source);
  succeed("git commit --message=Edit counter.c");
}

Trace TeamProject::trace_in(const std::filesystem::path& out) const {
  return read_trace_document(project / out / "trace.xml");
}

testing::Matcher<const ToolResult&> exits(int status, const std::string& saying) {
  return testing::AllOf(
      testing::ResultOf(
          "status", [](const ToolResult& result) { return result.status.code - result.status.signal; },
          status),
      testing::ResultOf(
          "output", [](const ToolResult& result) { return result.output + result.errors; },
          testing::HasSubstr(saying)));
}

void PrintTo(const ToolResult& result, std::ostream* stream) {
  *stream << '\n' << result.output << result.errors;
}

}  // namespace dart

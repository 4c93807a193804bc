#include "tests/platform/coverage/sample_project.h"

#include <format>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"
#include "platform/process/tool.h"
#include "platform/symbols/places.h"

namespace dart {

namespace fs = std::filesystem;

SampleProject::SampleProject(std::string compiler) : compiler_(std::move(compiler)) {
  create_directories(root / "build");
  fs::copy(SOURCE_DIR "/tests/platform/coverage/subjects", root / "src");
}

std::string SampleProject::shell(const std::string& commands) const {
  std::string gcov = compiler_;
  gcov.replace(gcov.rfind("gcc"), 3, "gcov");
  const ToolResult result = run_tool({"env", "CC=" + compiler_ + " --coverage", "GCOV=" + gcov,
                                      "STEPS_LIBRARY=-L" BINARY_DIR " -Wl,-rpath," BINARY_DIR
                                      " -lcoverage-plain-steps -Wl,--allow-shlib-undefined",
                                      "sh", "-ec", commands},
                                     root / "build");
  if (!result.succeeded()) throw Error("{} failed: {}", commands, result.errors);
  return result.output;
}

void SampleProject::build_editor() const {
  shell(
      "$CC -fPIC -c ../src/editor.c ../src/words.c ../src/plugin.c ../src/unused.c\n"
      "$CC -shared words.o -o libwords.so\n"
      "$CC -shared plugin.o -o plugin.so\n"
      "$CC editor.o -o editor -L. -lwords -ldl $STEPS_LIBRARY");
}

void SampleProject::run_probed(const std::string& command) {
  const fs::path file = scratch_.path() / "steps";
  fs::remove(file);
  shell(std::format("STEPS={} LD_PRELOAD={}/libcoverage-probed-steps.so {}", file.string(), BINARY_DIR,
                    command));
  const std::string bytes = read_file(file);
  for (wire::Reader reader(bytes); !reader.done();) {
    CodeCounts& counts = counts_by_length[reader.get<int>()];
    wire::Reader message(reader.text());
    for (const CodeHit& hit : steps.emplace_back(counters.read(message))) {
      counts.resize(std::max<std::size_t>(counts.size(), hit.counter + 1));
      counts[hit.counter] += hit.count;
    }
  }
}

LineCounts SampleProject::native_counts() const {
  LineCounts counts;
  fs::path file;
  const std::string listing = shell("$GCOV --stdout *.gcda");
  // "count:line:source". A template's lines come again for each instance, after their sum.
  for (const std::string_view line : split(listing, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() < 3 || !line.starts_with(' ')) continue;
    if (fields[2] == "Source") file = (root / "build" / fields[3]).lexically_normal();
    const std::string count(trim(fields[0]));
    if (count == "-" || !is_inside(file, root)) continue;
    counts[file].try_emplace(std::stoi(std::string(fields[1])), std::atoll(count.c_str()));
  }
  return counts;
}

CodeCoverage SampleProject::report(CoverageSettings settings) const {
  settings.project = root;
  return write_coverage(counters, counts_by_length, settings, out());
}

LineCounts SampleProject::reported_counts() const {
  return line_counts_of(read_file(out() / "coverage.info"));
}

}  // namespace dart

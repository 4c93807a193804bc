#include "platform/coverage/report_files.h"

#include <algorithm>
#include <format>
#include <future>
#include <thread>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "platform/coverage/cobertura.h"
#include "platform/coverage/gcov_input.h"
#include "platform/coverage/gcov_programs.h"
#include "platform/coverage/lcov.h"
#include "platform/process/scratch_folder.h"
#include "platform/process/tool.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

struct CoverageReports {
  std::string tracefile;
  std::string cobertura;
  fs::path gcov;
};

// lcov 1.16 uses one core, so each core gets a directory with an equal part of the input.
std::vector<fs::path> write_partitions(const std::vector<ObjectCoverage>& objects, wire::GcovVersion version,
                                       const fs::path& parent) {
  constexpr std::size_t max_partitions = 8;
  const std::size_t cores = std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, max_partitions);
  std::vector<fs::path> directories;
  while (directories.size() < std::min(cores, objects.size()))
    directories.push_back(parent / std::to_string(directories.size()));

  std::vector<GcovInput> inputs;
  for (const ObjectCoverage& object : objects) inputs.emplace_back(object, version);
  std::ranges::sort(inputs, std::greater(), &GcovInput::size);
  std::vector<std::size_t> sizes(directories.size());
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const auto smallest = std::ranges::min_element(sizes);
    *smallest += inputs[index].size();
    inputs[index].write(directories[smallest - sizes.begin()] / std::to_string(index));
  }
  return directories;
}

CoverageReports capture_with(const GcovProgram& gcov, const std::vector<ObjectCoverage>& objects,
                             const fs::path& project) {
  const ScratchFolder scratch;
  auto cobertura = std::async(std::launch::async, capture_cobertura, std::cref(objects), project, gcov);
  const std::vector<fs::path> partitions =
      write_partitions(objects, gcov.version, scratch.path() / "objects");
  return {capture_tracefile(partitions, scratch.path(), gcov.path), cobertura.get(), gcov.path};
}

CoverageReports capture_reports(const std::vector<ObjectCoverage>& objects, const fs::path& project) {
  std::exception_ptr first_error;
  for (const GcovProgram& gcov : find_gcov_programs()) {
    try {
      return capture_with(gcov, objects, project);
    } catch (const Error&) {
      if (!first_error) first_error = std::current_exception();
    }
  }
  std::rethrow_exception(first_error);
}

// A function with one branch, on `line` and the next.
FunctionCoverage make_sample_function(const fs::path& source, std::uint32_t line, std::int64_t calls) {
  constexpr std::uint32_t derived = 1;
  constexpr std::uint32_t fallthrough = 4;
  return {{.layout = {.ident = line},
           .name = std::format("function{}", line),
           .file = source,
           .extent = {line, 1, line + 1, 1},
           .blocks = 4,
           .arcs = {{entry_block, 2, fallthrough},
                    {2, 3, fallthrough},
                    {2, exit_block, derived},
                    {3, exit_block, derived}},
           .lines = {{2, source, {line}}, {3, source, {line + 1}}}},
          {calls, calls, 0, calls}};
}

}  // namespace

LineCounts write_report_files(const std::vector<ObjectCoverage>& objects, const fs::path& project,
                              const fs::path& output_directory) {
  const CoverageReports reports = capture_reports(objects, project);
  write_file(output_directory / "coverage.info", reports.tracefile);
  write_file(output_directory / "cobertura.xml", reports.cobertura);
  return line_counts_of(reports.tracefile);
}

std::string check_report_tools() {
  // A source outside the project is the harder case.
  const ScratchFolder directory;
  const fs::path source = directory.path() / "sample.c";
  write_file(source, "if (a)\n  b();\nif (c)\n  d();\n");
  const CoverageReports reports =
      capture_reports({{make_sample_function(source, 1, 1), make_sample_function(source, 3, 0)}},
                      directory.path() / "project");
  const std::string tools = std::format("{} and {}, with {}", find_program("lcov")->string(),
                                        find_program("gcovr")->string(), reports.gcov.string());
  if (!reports.tracefile.contains("LF:4\nLH:2\n") || !reports.cobertura.contains(R"(line-rate="0.5")"))
    throw Error("{} did not report 2 of 4 lines for a sample: install other versions", tools);
  return tools;
}

}  // namespace dart

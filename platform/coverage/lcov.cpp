#include "platform/coverage/lcov.h"

#include <future>

#include "engine/documents/tracefile.h"
#include "engine/support/files.h"
#include "platform/coverage/report_tool.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

// A settings file of our own also keeps the user's .lcovrc from changing the report.
std::vector<std::string> common_arguments(const fs::path& scratch) {
  const fs::path settings = scratch / "lcovrc";
  std::vector<std::string> arguments{"lcov", "--quiet", "--config-file", settings};
  if (run_report_tool({"lcov", "--version"}, scratch).find("version 1.") != std::string::npos) {
    write_file(settings, "lcov_branch_coverage = 1\n");
  } else {
    write_file(settings, "branch_coverage = 1\n");
    // lcov 2 stops at oddities that GCC's own output has, such as a lambda that ends after its function.
    arguments.insert(arguments.end(), {"--ignore-errors", "empty,inconsistent,mismatch,source,version"});
  }
  return arguments;
}

std::string run_lcov(std::vector<std::string> common, const std::vector<std::string>& arguments,
                     const fs::path& output) {
  common.insert(common.end(), arguments.begin(), arguments.end());
  common.insert(common.end(), {"--output-file", output});
  run_report_tool(common, output.parent_path());
  return read_file(output);
}

}  // namespace

std::string capture_tracefile(const std::vector<fs::path>& folders, const fs::path& scratch,
                              const fs::path& gcov) {
  const std::vector<std::string> common = common_arguments(scratch);
  std::vector<std::future<std::string>> captures;
  for (const fs::path& folder : folders) {
    const std::vector<std::string> arguments{"--capture", "--gcov-tool", gcov, "--directory", folder};
    captures.push_back(std::async(std::launch::async, run_lcov, common, arguments, folder / "captured.info"));
  }
  std::string captured;
  for (auto& capture : captures) captured += capture.get();

  // A capture has a record for each object that uses a source file, and no totals.
  write_file(scratch / "captured.info", captured);
  return in_classic_format(run_lcov(common, {"--add-tracefile", "captured.info"}, scratch / "merged.info"));
}

}  // namespace dart

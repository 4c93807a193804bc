// A plain --coverage build, from the run to the tools that read its reports.
#include <format>

#include "engine/support/text.h"
#include "platform/probe/coverage_records.h"
#include "platform/probe/wire.h"
#include "tests/end-to-end/user_project.h"
#include "tests/non_empty.h"

namespace dart {
namespace {

using Coverage = UserProject;

TEST_F(Coverage, IsWrittenForOtherToolsAndLeavesTheBuildUntouched) {
  const std::string objects = BINARY_DIR "/../tests/fixtures/CMakeFiles/conformance-coverage.dir";
  tests = "{lengths: {1: all}, across: 0, explore: 0}";
  sections = std::format(R"(coverage: {{build: "{}", sources: ["{}/tests/fixtures/conformance"]}})", objects,
                         SOURCE_DIR);
  use(fixture("conformance-coverage"));
  const CodeCoverage recorded = run(0).code;
  ASSERT_FALSE(recorded.empty());
  const CodeCoverage compared = run(0).code;
  ASSERT_EQ(compared.size(), recorded.size());
  for (std::size_t file = 0; file < recorded.size(); ++file) {
    EXPECT_EQ(compared[file].covered, recorded[file].covered) << recorded[file].path;
    EXPECT_GT(compared[file].covered * 4, compared[file].lines * 3) << recorded[file].path;
  }

  EXPECT_THAT(run_tool({"genhtml", "--output-directory", "html", "dart-out/coverage.info"}, folder.path()),
              ExitsSaying(0, "behaviour.cpp"));
  expect_valid("cobertura.xml", "--dtdvalid", "coverage-04.dtd");
  for (const auto& entry : non_empty(std::filesystem::recursive_directory_iterator(objects)))
    EXPECT_NE(entry.path().extension(), ".gcda");
}

TEST_F(Coverage, UnreadableCountersStopOnlyARunThatRequiresThem) {
  const auto get_bytes = [](unsigned major) {
    return wire::Writer().put(wire::GcovVersion::of_release(major, __GNUC_MINOR__)).bytes();
  };
  std::string program = read_file(fixture("conformance-coverage"));
  replace_all(program, get_bytes(__GNUC__), get_bytes(29));
  write_file(folder / "future", program);
  permissions(folder / "future", std::filesystem::perms::owner_exec, std::filesystem::perm_options::add);
  tests = "{lengths: {1: all}, verbs: [click], across: 0, explore: 0}";

  use("./future");
  EXPECT_THAT(run(0).notes, testing::Contains(testing::ContainsRegex("No coverage.*built with GCC 29")));
  use("./future", "wrong-text");
  run(1);
  use("./future");
  EXPECT_THAT(dart_ci({"run", "--min-line-coverage", "1"}), ExitsSaying(2, "built with GCC 29"));
}

}  // namespace
}  // namespace dart

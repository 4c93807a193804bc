// Compares the reports with what each compiler's own runtime and gcov make of the same execution.
#include <gmock/gmock.h>

#include <cstdlib>

#include "engine/support/files.h"
#include "engine/support/text.h"
#include "platform/process/tool.h"
#include "tests/non_empty.h"
#include "tests/platform/coverage/sample_project.h"
#include "tests/preconditions.h"
#include "tests/test_compilers.h"

namespace dart {
namespace {

using testing::HasSubstr;
using testing::Not;

// The default GCC, any other on PATH, and the versions that tests/install-tools installs.
std::vector<std::string> get_compilers() {
  std::vector<std::string> compilers{"gcc"};
  for (int gcc = wire::GcovVersion::oldest_known; gcc <= wire::GcovVersion::newest_known; ++gcc) {
    const auto program = find_program("gcc-" + std::to_string(gcc));
    if (program && !equivalent(*program, *find_program("gcc"))) compilers.push_back(program->filename());
  }
  for (const int version : {9, 11, 14}) compilers.push_back(get_test_compiler(version, "gcc"));
  if (const char* listed = std::getenv("DART_CI_TEST_COMPILERS")) {
    for (const std::string_view compiler : split(listed, ':')) compilers.emplace_back(compiler);
  }
  return compilers;
}

LineCounts hit_or_not(LineCounts counts) {
  for (auto& [file, lines] : counts) {
    for (auto& [line, count] : lines) count = count > 0 ? 1 : 0;
  }
  return counts;
}

using CoverageOfCompiler = testing::TestWithParam<std::string>;

TEST_P(CoverageOfCompiler, CountsEqualThoseOfANativeRun) {
  REQUIRE_PACKAGE(find_program(GetParam()), GetParam());
  SampleProject project(GetParam());
  project.build_editor();
  const std::string listing = "ls -lR --full-time ..";
  const std::string before = project.shell(listing);
  project.run_probed(SampleProject::editor);
  project.report();
  EXPECT_EQ(project.shell(listing), before);

  project.shell(SampleProject::editor);
  EXPECT_EQ(project.reported_counts().size(), 3);
  EXPECT_EQ(project.reported_counts(), project.native_counts());
}

INSTANTIATE_TEST_SUITE_P(Installed, CoverageOfCompiler, testing::ValuesIn(get_compilers()));

using CoverageOfForkedCopies = testing::TestWithParam<std::string>;

TEST_P(CoverageOfForkedCopies, CoversTheLinesThatSeparateRunsCover) {
  SampleProject project;
  project.shell("$CC " + GetParam() +
                " -c ../src/dialog.cpp; $CC dialog.o -o dialog -lstdc++ $STEPS_LIBRARY");
  project.run_probed("./dialog");
  project.report();
  project.shell("for answer in 0 1 2; do ANSWER=$answer ./dialog; done");

  const LineCounts reported = project.reported_counts();
  const LineCounts native = project.native_counts();
  EXPECT_EQ(hit_or_not(reported), hit_or_not(native));
  const std::string source = project.root / "src/dialog.cpp";
  for (const auto& [line, count] : non_empty(reported.at(source))) {
    EXPECT_THAT(count, testing::AllOf(testing::Ge(0), testing::Le(native.at(source).at(line)))) << line;
  }
  const std::string tracefile = read_file(project.out() / "coverage.info");
  EXPECT_THAT(tracefile, HasSubstr("FNDA:1,main\n"));
  EXPECT_THAT(tracefile, Not(testing::ContainsRegex("[:,]-[0-9]")));
  EXPECT_THAT(tracefile, Not(HasSubstr("/usr/include")));
  EXPECT_THAT(read_file(project.out() / "cobertura.xml"), Not(HasSubstr("/usr/include")));
}

INSTANTIATE_TEST_SUITE_P(Optimisation, CoverageOfForkedCopies, testing::Values("-O0", "-O2"));

}  // namespace
}  // namespace dart

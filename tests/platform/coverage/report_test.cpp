#include <gmock/gmock.h>

#include "engine/support/files.h"
#include "platform/coverage/gcov_programs.h"
#include "platform/coverage/report_files.h"
#include "tests/non_empty.h"
#include "tests/platform/coverage/error_message.h"
#include "tests/platform/coverage/sample_project.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Pair;

auto has_path(const std::string& path) { return Field(&FileCoverage::path, path); }

class CoverageReport : public testing::Test {
 protected:
  void SetUp() override {
    project.build_editor();
    project.run_probed(SampleProject::editor);
  }

  SampleProject project;
};

template <typename ByLength>
auto is_file(const char* path, int lines, int covered, ByLength by_length) {
  return testing::FieldsAre(path, lines, covered, by_length, testing::_);
}

TEST_F(CoverageReport, TabulatesStatementsByFileAndLength) {
  EXPECT_THAT(project.report({.build = "build"}),
              ElementsAre(is_file("src/editor.c", 17, 16, ElementsAre(Pair(0, 3), Pair(1, 5), Pair(2, 16))),
                          is_file("src/plugin.c", 4, 4, ElementsAre(Pair(0, 0), Pair(1, 0), Pair(2, 4))),
                          is_file("src/unused.c", 3, 0, ElementsAre(Pair(0, 0), Pair(1, 0), Pair(2, 0))),
                          is_file("src/words.c", 7, 6, ElementsAre(Pair(0, 0), Pair(1, 6), Pair(2, 6)))));
  EXPECT_THAT(project.shell("genhtml --branch-coverage -o html ../../out/coverage.info"),
              HasSubstr("26 of 31 lines"));
}

TEST_F(CoverageReport, CoberturaIsPortable) {
  for (std::uint64_t& count : non_empty(project.counts_by_length.at(1))) count <<= 40;
  project.report();
  const std::string xml = read_file(project.out() / "cobertura.xml");
  EXPECT_THAT(xml, HasSubstr("<source>.</source>"));
  EXPECT_THAT(xml, HasSubstr(R"(filename="src/words.c")"));
  EXPECT_THAT(xml, HasSubstr(R"(<line number="2" hits="2147483647")"));
}

TEST_F(CoverageReport, CoberturaNamesSourcesOutsideTheProjectByAbsolutePath) {
  project.shell("mkdir ../subproject");
  for (const fs::path& directory : {project.root / "subproject", fs::path("/usr/share")}) {
    write_coverage(project.counters, project.counts_by_length, {.project = directory}, project.out());
    EXPECT_THAT(read_file(project.out() / "cobertura.xml"),
                HasSubstr(std::format(R"(filename="{}/src/words.c")", project.root.string())));
  }
}

TEST_F(CoverageReport, CoberturaIsValid) {
  REQUIRE_SHARED_DIRECTORY();
  const std::string dtd = shared_directory / "schemas/coverage-04.dtd";
  project.report();
  EXPECT_NO_THROW(project.shell("xmllint --noout --nonet --dtdvalid '" + dtd + "' ../../out/cobertura.xml"));
}

TEST_F(CoverageReport, FallsBackFromAGcovThatTheToolsReject) {
  const fs::path broken = project.root / "tools/gcov";
  write_file(broken, "#!/bin/sh\necho 'gcov (GCC) 9.1.0'\n[ \"$1\" = --version ]\n");
  permissions(broken, fs::perms::owner_exec, fs::perm_options::add);
  const std::string path = std::getenv("PATH");
  setenv("PATH", std::format("{}:{}", broken.parent_path().string(), path).c_str(), 1);
  EXPECT_EQ(find_gcov_programs().front().path, broken);
  EXPECT_THAT(project.report(), testing::Contains(is_file("src/words.c", 7, 6, testing::_)));
  EXPECT_THAT(check_report_tools(), testing::Not(HasSubstr(broken)));
  setenv("PATH", path.c_str(), 1);
}

TEST_F(CoverageReport, SourcesNarrowIt) {
  EXPECT_THAT(project.report({.sources = {"src/words.c"}}), ElementsAre(has_path("src/words.c")));
  EXPECT_THAT([&] { project.report({.sources = {"build"}}); }, throws_error_with("inside coverage.sources"));
  EXPECT_THAT([&] { project.report({.sources = {"scr"}}); }, throws_error_with("scr, which does not exist"));
}

TEST_F(CoverageReport, ObeysExclusionMarkers) {
  project.shell("sed -i '/words += 2/s|$|  // LCOV_EXCL_LINE|' ../src/words.c");
  EXPECT_THAT(project.report(), testing::Contains(is_file("src/words.c", 6, 6, testing::_)));
}

TEST_F(CoverageReport, FindsAMovedBuildFolder) {
  project.shell("mkdir ../artifacts; mv ../build ../artifacts/debug");
  EXPECT_THAT([&] { project.report(); }, throws_error_with("editor.gcno are missing"));
  EXPECT_THAT(
      project.report({.build = "artifacts/debug"}),
      testing::AllOf(testing::SizeIs(4), testing::Contains(is_file("src/words.c", 7, 6, testing::_))));
}

TEST_F(CoverageReport, FindsAMovedProject) {
  const fs::path moved = project.root.parent_path() / "other/checkout";
  create_directories(moved.parent_path());
  fs::rename(std::exchange(project.root, moved), moved);
  EXPECT_THAT(project.report({.build = "build"}),
              testing::Contains(is_file("src/words.c", 7, 6, testing::_)));
}

TEST_F(CoverageReport, RefusesNotesOfAnotherCompilation) {
  project.shell("$CC -c ../src/words.c");
  EXPECT_THAT([&] { project.report(); }, throws_error_with("words.gcno is from another compilation"));
}

TEST_F(CoverageReport, RefusesDamagedNotes) {
  fs::resize_file(project.root / "build/words.gcno", file_size(project.root / "build/words.gcno") - 5);
  EXPECT_THAT([&] { project.report(); }, throws_error_with("words.gcno is cut short"));
}

// Threads that race on counters leave any numbers in them.
TEST_F(CoverageReport, InconsistentCountersGiveNoNegativeCount) {
  CodeCounts& counts = project.counts_by_length.at(2);
  for (std::size_t counter = 0; counter < counts.size(); ++counter) counts[counter] = counter * 37 % 23;
  project.report();
  const std::string tracefile = read_file(project.out() / "coverage.info");
  EXPECT_THAT(tracefile, HasSubstr("BRDA:"));
  EXPECT_THAT(tracefile, testing::Not(testing::ContainsRegex("[:,](-[0-9]|[0-9]{5})")));
}

}  // namespace
}  // namespace dart

#include "platform/coverage/instrumentation.h"

#include <gmock/gmock.h>

#include "engine/support/files.h"
#include "platform/coverage/advice.h"
#include "platform/process/tool.h"
#include "tests/platform/coverage/sample_project.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::Optional;

class Instrumentation : public testing::Test {
 protected:
  void build(const std::string& library_compiler) const {
    project.shell(library_compiler + " -shared -fPIC ../src/words.c -o libwords.so\n" +
                  "gcc ../src/editor.c -o editor -L. -lwords -Wl,-rpath,'$ORIGIN' -ldl $STEPS_LIBRARY");
  }

  SampleProject project;
  std::filesystem::path program = project.root / "build/editor";
};

TEST_F(Instrumentation, IsFoundInALinkedLibrary) {
  build("$CC");
  EXPECT_TRUE(has_coverage(program));
  EXPECT_EQ(coverage_obstacle(program), std::nullopt);
}

TEST_F(Instrumentation, IsAbsentFromPlainProgramsAndOtherFiles) {
  build("gcc");
  for (const auto& file : {program, project.root / "src/words.c", project.root / "missing"}) {
    EXPECT_FALSE(has_coverage(file)) << file;
    EXPECT_EQ(coverage_obstacle(file), std::nullopt) << file;
  }
}

TEST_F(Instrumentation, AStrippedBuildIsExplained) {
  build("$CC -s");
  EXPECT_FALSE(has_coverage(program));
  EXPECT_THAT(coverage_obstacle(program), Optional(AllOf(HasSubstr("libwords.so"), HasSubstr("stripped"))));
}

TEST_F(Instrumentation, AClangBuildIsExplained) {
  REQUIRE_PACKAGE(find_program("clang-22"), "clang-22");
  build("clang-22 --coverage");
  EXPECT_FALSE(has_coverage(program));
  EXPECT_THAT(coverage_obstacle(program), Optional(HasSubstr("clang")));
}

TEST(CoverageAdvice, IsForTheProjectsBuildSystemOrForAll) {
  const ScratchFolder project;
  EXPECT_THAT(coverage_advice(project.path()),
              AllOf(HasSubstr("cmake"), HasSubstr("meson"), HasSubstr("./configure")));
  write_file(project.path() / "meson.build", "");
  EXPECT_THAT(coverage_advice(project.path()),
              AllOf(HasSubstr("-Db_coverage=true"), Not(HasSubstr("cmake"))));
}

}  // namespace
}  // namespace dart

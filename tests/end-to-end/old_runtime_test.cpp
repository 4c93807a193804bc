#include "tests/end-to-end/user_project.h"
#include "tests/preconditions.h"
#include "tests/test_compilers.h"

namespace dart {
namespace {

using OldRuntime = UserProject;

TEST_F(OldRuntime, AnApplicationFromGcc9IsTestedWithItsOwnLibraries) {
  const std::string compiler = get_test_compiler(9, "g++");
  REQUIRE_PACKAGE(find_program(compiler), compiler);
  ASSERT_THAT(run_tool({"sh", "-ec", R"sh(
    "$0" -c "$1" $(pkg-config --cflags gtk+-3.0) -idirafter /usr/include
    runtime=$(realpath "${0%/*}/../lib")
    gcc old_runtime.o -o app "$runtime/libstdc++.so.6" "$runtime/libgcc_s.so.1" $(pkg-config --libs gtk+-3.0) \
      -Wl,--disable-new-dtags,-rpath,"$runtime"
    realpath $(ldd app | grep -o '/\S*libstdc++\S*'))sh",
                        compiler, SOURCE_DIR "/tests/end-to-end/subjects/old_runtime.cpp"},
                       folder.path()),
              ExitsSaying(0, "libstdc++.so.6.0.28"));
  tests = "{lengths: {1: all, 2: all}, verbs: [click], explore: 0}";
  use("./app", " clicks");
  EXPECT_THAT(run(0).cold, testing::IsEmpty());
  use("./app", " taps");
  EXPECT_THAT(findings_of(run(1)), testing::ElementsAre("failing difference at click Main/Count"));
}

}  // namespace
}  // namespace dart

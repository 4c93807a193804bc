// Baselines that released versions wrote.
#include "tests/end-to-end/user_project.h"
#include "tests/non_empty.h"
#include "tests/preconditions.h"

namespace dart {
namespace {

using ReleasedBaselines = UserProject;

TEST_F(ReleasedBaselines, PassUnchanged) {
  namespace fs = std::filesystem;
  REQUIRE_SHARED_DIRECTORY();
  for (const char* program : {"galculator", "l3afpad"}) REQUIRE_PACKAGE(find_program(program), program);
  variables = {"CI=true"};

  std::vector<fs::path> projects;
  for (const auto& entry : fs::directory_iterator(shared_directory / "released")) {
    if (entry.is_directory()) projects.push_back(entry.path());
  }
  for (const fs::path& project : non_empty(projects)) {
    SCOPED_TRACE(project);
    ASSERT_THAT(run_tool({"sh", "-ec", R"(rm -rf ./*; cp -r --no-preserve=mode "$0"/* .
                                          [ ! -f app.c ] || gcc -g app.c -o app $(pkg-config --cflags --libs gtk+-3.0))",
                          project},
                         folder.path()),
                ExitsSaying(0, ""));
    const Documents stored = baseline_files();
    const Trace trace = run(0, {"--fail-on", "flaky"});
    EXPECT_EQ(tests_with(Verdict::passed, trace) + tests_with(Verdict::known, trace),
              baseline().suite.test_count());
    EXPECT_EQ(baseline_files(), stored);
  }
}

}  // namespace
}  // namespace dart

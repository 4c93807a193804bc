#include "platform/coverage/source_selection.h"

#include <gtest/gtest.h>

#include "engine/support/files.h"
#include "platform/process/scratch_folder.h"

namespace dart {
namespace {

TEST(SourceSelection, LeavesOutSystemHeadersAndGeneratedFiles) {
  const CoverageSettings settings{.project = "/project"};
  for (const char* file : {"/project/include/a.h", "/project/src/ui_utils.c", "/elsewhere/src/a.c"}) {
    EXPECT_TRUE(is_reported(file, settings)) << file;
  }
  for (const char* file :
       {"/usr/include/stdio.h", "/opt/Qt/6.5/include/QtCore/qstring.h", "/project/moc_a.cpp",
        "/project/ui_main.h", "/project/qrc_icons.cpp", "/project/a.moc"}) {
    EXPECT_FALSE(is_reported(file, settings)) << file;
  }
}

TEST(SourceSelection, LeavesOutABuildFolderUnlessSourcesNameIt) {
  const ScratchFolder scratch;
  const std::filesystem::path& project = scratch.path();
  write_file(project / "build/CMakeCache.txt", "");
  const auto file = project / "build/generated/parser.c";

  EXPECT_FALSE(is_reported(file, {.project = project}));
  EXPECT_FALSE(is_reported(file, {.project = project, .sources = {project}}));
  EXPECT_TRUE(is_reported(file, {.project = project, .sources = {project / "build/generated"}}));
}

}  // namespace
}  // namespace dart

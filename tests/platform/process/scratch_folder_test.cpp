#include "platform/process/scratch_folder.h"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>
#include <optional>

#include "engine/support/files.h"
#include "platform/probe/channel.h"
#include "platform/process/socket_pair.h"
#include "tests/platform/process/removal.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

TEST(ScratchFolder, IsPrivateAndHasAShortName) {
  const ScratchFolder scratch;
  EXPECT_THAT(scratch.path().string(), testing::MatchesRegex("/tmp/dart-ci-......"));
  EXPECT_EQ(status(scratch.path()).permissions(), fs::perms::owner_all);
}

TEST(ScratchFolder, GoesWithItsObjectWhateverThePermissions) {
  std::optional<ScratchFolder> scratch(std::in_place);
  const fs::path folder = scratch->path();
  write_file(folder / "outer/inner/file", "");
  for (const auto& locked : {folder / "outer/inner", folder / "outer", folder})
    permissions(locked, fs::perms::none);
  scratch.reset();
  EXPECT_FALSE(exists(folder));
}

TEST(ScratchFolder, LeavesWhatItsLinksPointTo) {
  const ScratchFolder other;
  write_file(other.path() / "file", "kept");
  create_directory_symlink(other.path(), ScratchFolder().path() / "link");
  EXPECT_EQ(read_file(other.path() / "file"), "kept");
}

TEST(ScratchFolder, GoesWhenItsOwnersGroupIsKilled) {
  SocketPair report;
  const pid_t owner = fork();
  if (owner == 0) {
    setpgid(0, 0);
    const ScratchFolder scratch;
    write_file(scratch.path() / "folder/file", "");
    wire::send_message(report.theirs.get(), scratch.path().native());
    killpg(getpid(), SIGKILL);
  }
  report.theirs = {};
  std::string folder;
  ASSERT_TRUE(wire::receive_message(report.ours.get(), folder));
  waitpid(owner, nullptr, 0);
  EXPECT_TRUE(gets_removed(folder));
}

}  // namespace
}  // namespace dart

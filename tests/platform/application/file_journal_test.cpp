#include "platform/application/file_journal.h"

#include <gmock/gmock.h>

#include <fstream>
#include <random>

#include "engine/support/files.h"
#include "platform/process/scratch_folder.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

std::map<std::string, std::string> contents_of(const fs::path& folder) {
  std::map<std::string, std::string> contents;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    contents[entry.path()] =
        entry.is_symlink() ? "-> " + read_symlink(entry.path()).string()
        : entry.is_directory()
            ? "folder"
            : read_file(entry.path()) + std::to_string(static_cast<int>(entry.status().permissions()));
  }
  return contents;
}

// Few names, so that the operations meet. Many fail, as an application's do.
void meddle(const fs::path& folder, const fs::path& outside, std::mt19937& random) {
  const auto any_path = [&] {
    fs::path path = folder;
    for (auto depth = 1 + random() % 3; depth > 0 && !is_symlink(path); --depth)
      path /= std::string(1, "abc"[random() % 3]);
    return path;
  };
  const fs::path path = any_path();
  std::error_code ignored;
  const auto operation = random() % 8;
  if (operation <= 1 && !is_symlink(path))
    std::ofstream(path, operation == 0 ? std::ios::app : std::ios::trunc) << random();
  if (operation == 2 || operation == 3) create_directory(path, ignored);
  if (operation == 4) remove_all(path, ignored);
  if (operation == 5) fs::rename(path, any_path(), ignored);
  if (operation == 6) create_symlink(outside, path, ignored);
  if (operation == 7 && is_regular_file(symlink_status(path))) permissions(path, fs::perms::owner_all);
}

TEST(FileJournal, UndoesAnyMixOfChangesAndFollowsNoLink) {
  const ScratchFolder scratch;
  const fs::path folder = scratch.path() / "home";
  const fs::path outside = scratch.path() / "outside";
  create_directory(folder);
  write_file(outside / "a", "the user's");
  const auto untouched = contents_of(outside);
  FileJournal journal({folder});
  std::mt19937 random(7);
  std::vector<std::pair<std::size_t, std::map<std::string, std::string>>> moments{{0, {}}};
  for (int round = 0; round < 600; ++round) {
    for (auto changes = random() % 8; changes > 0; --changes) meddle(folder, outside, random);
    if (random() % 3 != 0) {
      journal.catch_up();
      moments.emplace_back(journal.mark(), contents_of(folder));
      continue;
    }
    moments.resize(moments.size() - std::min<std::size_t>(random() % 3, moments.size() - 1));
    journal.roll_back(moments.back().first);
    ASSERT_EQ(contents_of(folder), moments.back().second) << "in round " << round;
  }
  EXPECT_EQ(contents_of(outside), untouched);
}

TEST(FileJournal, NamesWhatIsLeftOfASaveByRenaming) {
  const ScratchFolder scratch;
  FileJournal journal({scratch.path()});
  write_file(scratch.path() / "old", "1");
  journal.catch_up();
  write_file(scratch.path() / "note.tmp", "2");
  fs::rename(scratch.path() / "note.tmp", scratch.path() / "note");
  remove(scratch.path() / "old");
  EXPECT_THAT(journal.catch_up(), testing::ElementsAre(testing::FieldsAre(scratch.path() / "note", false),
                                                       testing::FieldsAre(scratch.path() / "old", true)));
}

}  // namespace
}  // namespace dart

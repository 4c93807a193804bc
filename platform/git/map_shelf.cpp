#include "platform/git/map_shelf.h"

#include <algorithm>

#include "engine/documents/test_map_document.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_maps = 16;

}  // namespace

void MapShelf::keep(const std::string& head, const TestMap& map) const try {
  write_file(file_for(head), test_map_document(map));
  const std::vector<fs::path> files = newest_first();
  for (std::size_t old = most_maps; old < files.size(); ++old) remove(files[old]);
} catch (const std::runtime_error&) {
  // The repository may be another user's.
}

std::optional<TestMap> MapShelf::nearest(const std::string& commit) const {
  std::vector<fs::path> files = newest_first();
  std::erase_if(files, [&](const fs::path& file) { return !file.filename().native().starts_with(setup_); });
  const std::vector<std::string> history = repository_.history_of(commit);
  std::ranges::stable_sort(files, {}, [&](const fs::path& file) {
    return std::ranges::find(history, file.stem().native().substr(setup_.size() + 1));
  });
  for (const fs::path& file : files) {
    try {
      TestMap map = read_test_map_document(file);
      // Git drops a commit that no branch has, in the end.
      if (repository_.commit_of(map.commit)) return map;
    } catch (const Error&) {
      // The run that wrote it was killed.
    }
  }
  return std::nullopt;
}

fs::path MapShelf::file_for(const std::string& head) const {
  return folder_ / (setup_ + '-' + head + ".xml");
}

std::vector<fs::path> MapShelf::newest_first() const {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(folder_, missing)) {
    if (entry.path().extension() == ".xml") files.push_back(entry.path());
  }
  std::ranges::sort(files, std::greater(), [](const fs::path& file) { return last_write_time(file); });
  return files;
}

}  // namespace dart

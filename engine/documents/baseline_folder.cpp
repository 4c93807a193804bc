#include "engine/documents/baseline_folder.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <system_error>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/folder_lock.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

void force_to_disk(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool failed = file < 0 || fsync(file) != 0;
  close(file);
  if (failed) throw Error("cannot write {}: {}", path.string(), std::generic_category().message(errno));
}

fs::path aside_of(const fs::path& folder) {
  return folder.parent_path() / ("." + folder.filename().string() + ".dart-ci-old");
}

// Where the file system cannot exchange two folders at once, the old one waits under another name.
void exchange(const fs::path& fresh, const fs::path& folder) {
  if (renameat2(AT_FDCWD, fresh.c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE) == 0) return;
  remove_all(aside_of(folder));
  fs::rename(folder, aside_of(folder));
  fs::rename(fresh, folder);
  remove_all(aside_of(folder));
}

fs::path resolved(const fs::path& folder) {
  fs::path path = weakly_canonical(absolute(folder));
  if (!path.has_filename()) path = path.parent_path();
  if (!exists(path) && exists(aside_of(path))) fs::rename(aside_of(path), path);
  return path;
}

ino_t identity_of(const fs::path& folder) {
  struct stat status{};
  stat(folder.c_str(), &status);
  return status.st_ino;
}

Documents documents_in(const fs::path& root) {
  Documents documents;
  for (const std::string name : {"gui", "suite"}) {
    if (exists(root / (name + ".xml"))) documents[name + ".xml"] = read_file(root / (name + ".xml"));
    if (!is_directory(root / name)) continue;
    for (const auto& entry : fs::directory_iterator(root / name)) {
      const fs::path& file = entry.path();
      if (file.extension() == ".xml" && !file.filename().string().starts_with('.'))
        documents[name / file.filename()] = read_file(file);
    }
  }
  return documents;
}

}  // namespace

bool is_own_document(std::string_view content) {
  return content.substr(0, 400).find("dart-ci-format=") != std::string_view::npos;
}

Documents load_documents(const fs::path& folder) {
  const fs::path root = resolved(folder);
  // Another dart-ci may replace the folder in the middle of the reading.
  for (;;) {
    const ino_t before = identity_of(root);
    try {
      Documents documents = documents_in(root);
      if (identity_of(root) == before) return documents;
    } catch (const std::runtime_error&) {
      if (identity_of(root) == before) throw;
    }
  }
}

void store_documents(const fs::path& folder, const Documents& documents, const fs::path& scratch) {
  const fs::path root = resolved(folder);
  const fs::path fresh = scratch / "baseline";
  create_directories(root);
  const FolderLock lock(root);
  const Documents old = load_documents(root);
  const bool is_baseline =
      std::ranges::any_of(old, [](const auto& entry) { return is_own_document(entry.second); });
  for (const auto& [name, content] : old) {
    // An empty or damaged file among a baseline's own is one of them.
    if (!is_own_document(content) && (!is_baseline || (!documents.contains(name) && !content.empty()))) {
      throw Error(
          "{} was not written by dart-ci, and a baseline would replace it: move it, or choose another "
          "--baseline",
          (folder / name).string());
    }
  }
  if (std::ranges::mismatch(root, fs::current_path()).in1 == root.end()) {
    throw Error(
        "the baseline needs a folder of its own, and {} holds the current one: choose another --baseline",
        folder.string());
  }
  copy(root, fresh, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  for (const auto& [name, content] : old) remove(fresh / name);
  for (const auto& [name, content] : documents) write_file(fresh / name, content);
  for (const auto& [name, content] : documents) force_to_disk(fresh / name);
  exchange(fresh, root);
}

}  // namespace dart

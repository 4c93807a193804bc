#include "platform/application/file_journal.h"

#include <sys/inotify.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "engine/support/error.h"
#include "engine/support/files.h"
#include "platform/symbols/places.h"

namespace dart {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_file = 256 << 20;

// Whatever mode the application gave it, dart-ci has to be able to read it and put it back.
void keep_accessible(const fs::path& path, fs::file_status status) {
  const fs::perms needed = is_directory(status) ? fs::perms::owner_all : fs::perms::owner_read;
  if ((status.permissions() & needed) != needed) permissions(path, needed, fs::perm_options::add);
}

std::string content_of(const fs::path& path, fs::file_status status) {
  if (is_symlink(status)) return read_symlink(path);
  if (!is_regular_file(status)) return {};
  if (file_size(path) > largest_file) {
    throw Error(
        "{} in the application's home is over {} MB, which is more than dart-ci puts back between tests: "
        "grant its folder under application.allow instead",
        path.filename().string(), largest_file >> 20);
  }
  return read_file(path);
}

}  // namespace

FileJournal::FileJournal(const std::vector<fs::path>& folders)
    : watcher_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  for (const fs::path& folder : folders) {
    watch(folder);
    entries_[folder] = {status(folder)};
  }
}

void FileJournal::watch(const fs::path& folder) {
  constexpr std::uint32_t changes =
      IN_CREATE | IN_DELETE | IN_MODIFY | IN_ATTRIB | IN_MOVE | IN_DONT_FOLLOW | IN_EXCL_UNLINK;
  const int watch = inotify_add_watch(watcher_.get(), folder.c_str(), changes);
  if (watch < 0) {
    throw Error(
        "cannot watch {}: {}. Raise fs.inotify.max_user_instances and max_user_watches, or use fewer --jobs",
        folder.string(), std::generic_category().message(errno));
  }
  watched_[watch] = folder;
}

std::set<fs::path> FileJournal::take_touched_paths() {
  std::set<fs::path> paths;
  alignas(inotify_event) std::array<char, 16384> events;
  for (ssize_t size = 0; (size = read(watcher_.get(), events.data(), events.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* event = reinterpret_cast<const inotify_event*>(&events[at]);
      at += static_cast<ssize_t>(sizeof *event + event->len);
      if ((event->mask & IN_Q_OVERFLOW) != 0) {
        for (const auto& [path, entry] : entries_) paths.insert(path);
      }
      const auto folder = watched_.find(event->wd);
      if (folder == watched_.end()) continue;
      if (event->len > 0) paths.insert(folder->second / static_cast<const char*>(event->name));
      if ((event->mask & IN_IGNORED) != 0) watched_.erase(folder);
    }
  }
  return paths;
}

std::vector<FileJournal::Touch> FileJournal::catch_up() {
  std::vector<Touch> touches;
  fs::path last;
  for (const fs::path& path : take_touched_paths()) {
    // A folder is looked at whole. Below anything else there is nothing, or what a link leads to.
    if (!last.empty() && is_inside(path, last)) continue;
    if (entries_.contains(path.parent_path()) || entries_.contains(path)) look_at(last = path, touches);
  }
  return touches;
}

void FileJournal::look_at(const fs::path& path, std::vector<Touch>& touches) {
  const fs::file_status status = symlink_status(path);
  auto known = entries_.find(path);
  if (known != entries_.end() && known->second.status.type() != status.type()) {
    forget(path, touches);
    known = entries_.end();
  }
  if (!exists(status)) return;
  if (!is_symlink(status)) keep_accessible(path, status);
  Entry entry{status, content_of(path, status),
              is_regular_file(status) ? last_write_time(path) : fs::file_time_type()};
  // A file that was replaced by its like still counts: an original that has it open must open it again.
  undo_.push_back({path, known == entries_.end() ? std::nullopt : std::optional(std::move(known->second))});
  entries_[path] = std::move(entry);
  if (is_regular_file(status)) touches.push_back({path});
  if (!is_directory(status)) return;
  watch(path);
  std::set<fs::path> children(fs::directory_iterator(path), {});
  for (auto old = entries_.upper_bound(path); old != entries_.end() && is_inside(old->first, path); ++old) {
    if (old->first.parent_path() == path) children.insert(old->first);
  }
  for (const fs::path& child : children) look_at(child, touches);
}

void FileJournal::forget(const fs::path& path, std::vector<Touch>& touches) {
  const auto first = entries_.find(path);
  auto end = first;
  while (end != entries_.end() && is_inside(end->first, path)) ++end;
  // The innermost first, so that undoing makes a folder before what is in it.
  for (auto entry = std::reverse_iterator(end); entry != std::reverse_iterator(first); ++entry) {
    if (is_regular_file(entry->second.status)) touches.push_back({entry->first, true});
    undo_.push_back({entry->first, std::move(entry->second)});
  }
  entries_.erase(first, end);
}

bool FileJournal::roll_back(std::size_t mark) {
  catch_up();
  if (undo_.size() <= mark) return false;
  for (; undo_.size() > mark; undo_.pop_back()) put_back(undo_.back());
  take_touched_paths();
  return true;
}

void FileJournal::put_back(const Undo& undo) {
  const fs::path& path = undo.path;
  const fs::file_status present = symlink_status(path);
  if (!undo.before || is_symlink(present) || present.type() != undo.before->status.type()) remove_all(path);
  if (!undo.before) {
    entries_.erase(path);
    return;
  }
  const auto& [status, content, write_time] = entries_[path] = *undo.before;
  if (is_symlink(status)) {
    create_symlink(content, path);
  } else if (is_directory(status)) {
    create_directory(path);
    permissions(path, status.permissions() | fs::perms::owner_all);
    watch(path);
  } else if (is_regular_file(status)) {
    if (is_regular_file(present)) permissions(path, fs::perms::owner_write, fs::perm_options::add);
    write_file(path, content);
    last_write_time(path, write_time);
    permissions(path, status.permissions() | fs::perms::owner_read);
  }
}

}  // namespace dart

#pragma once

#include <dirent.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <cstring>
#include <span>
#include <string_view>

// Reading /proc without allocating: the allocator may be the one that is waiting, or a parked thread may hold
// it.
namespace dart::probe {

// Calls `visit(number)` for each entry of an open folder whose name is a number.
template <typename Visit>
void for_each_numbered_entry(int folder, Visit visit) {
  alignas(dirent64) std::array<char, 4096> entries;
  lseek(folder, 0, SEEK_SET);
  for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
      int number = 0;
      if (std::from_chars(entry->d_name, entry->d_name + std::strlen(entry->d_name), number).ec ==
          std::errc()) {
        visit(number);
      }
      at += entry->d_reclen;
    }
  }
}

// Opens the file whose name is `format` with up to two numbers filled in.
int open_proc_file(const char* format, int first = 0, int second = 0);

template <typename Test>
bool any_thread_of(pid_t process, Test test) {
  bool found = false;
  const int threads = open_proc_file("/proc/%d/task", process);
  for_each_numbered_entry(threads, [&](int thread) { found = found || test(thread); });
  close(threads);
  return found;
}

// The start of a file; empty if it cannot be read.
std::string_view read_start(int file, std::span<char> buffer);
std::string_view read_proc_file(std::span<char> buffer, const char* format, int first = 0, int second = 0);

// The letter for a thread's state in its `stat` file: R, S, D, Z... X if it is gone.
char state_in(std::string_view stat);

// Whether a thread is at work, from its `stat` and its `wchan`, which says where it sleeps.
bool is_at_work(std::string_view stat, std::string_view wchan);

}  // namespace dart::probe

#include "platform/probe/proc_files.h"

#include <fcntl.h>

#include <cstdio>

namespace dart::probe {

int open_proc_file(const char* format, int first, int second) {
  std::array<char, 96> path{};
  std::snprintf(path.data(), path.size(), format, first, second);
  return open(path.data(), O_RDONLY | O_CLOEXEC);
}

std::string_view read_start(int file, std::span<char> buffer) {
  const ssize_t size = pread(file, buffer.data(), buffer.size(), 0);
  return {buffer.data(), static_cast<std::size_t>(size < 0 ? 0 : size)};
}

std::string_view read_proc_file(std::span<char> buffer, const char* format, int first, int second) {
  const int file = open_proc_file(format, first, second);
  const std::string_view content = read_start(file, buffer);
  close(file);
  return content;
}

char state_in(std::string_view stat) {
  const std::size_t name_end = stat.rfind(')');
  return name_end != std::string_view::npos && name_end + 2 < stat.size() ? stat[name_end + 2] : 'X';
}

bool is_at_work(std::string_view stat, std::string_view wchan) {
  const char state = state_in(stat);
  if (state != 'S') return state != 'Z' && state != 'X';
  // The kernel says "0" until the thread has left the run queue. Some kernels never say more.
  constexpr int most_unknowns = 200;
  static int unknowns = 0;
  unknowns = wchan == "0" ? unknowns + 1 : unknowns > most_unknowns ? unknowns : 0;
  // One whose system call the sandbox is judging will go on by itself.
  return (wchan == "0" && unknowns <= most_unknowns) || wchan.find("seccomp") != std::string_view::npos;
}

}  // namespace dart::probe

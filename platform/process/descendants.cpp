#include "platform/process/descendants.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <format>
#include <fstream>

#include "platform/process/proc_files.h"

namespace dart {
namespace {

// Empty if a process in the line is gone.
std::optional<bool> trace_ancestry(pid_t task) {
  while (const auto parent = proc_field(std::format("/proc/{}/status", task), "PPid:")) {
    if (*parent == 0 || *parent == getpid()) return *parent != 0;
    task = *parent;
  }
  return std::nullopt;
}

void add_children(pid_t parent, std::vector<pid_t>& family) {
  for (const int thread : numbered_entries(std::format("/proc/{}/task", parent))) {
    std::ifstream children(std::format("/proc/{}/task/{}/children", parent, thread));
    for (pid_t child = 0; children >> child;) family.push_back(child);
  }
}

}  // namespace

std::vector<pid_t> descendants() {
  static const bool kernel_lists_children = access("/proc/thread-self/children", F_OK) == 0;
  std::vector<pid_t> family;
  if (kernel_lists_children) {
    add_children(getpid(), family);
    for (std::size_t next = 0; next < family.size(); ++next) add_children(family[next], family);
  } else {
    family = numbered_entries("/proc");
    std::erase_if(family, [](pid_t process) { return !is_descendant(process); });
  }
  return family;
}

bool is_descendant(pid_t task) {
  // An ancestor that ends meanwhile breaks the line, and then its children have a new parent.
  constexpr int attempts = 3;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (const auto answer = trace_ancestry(task)) return *answer;
  }
  return false;
}

void end_descendants() {
  // A process forked during a round becomes our child when its parent dies, and the next round finds it.
  while (true) {
    pid_t reaped = 0;
    while ((reaped = waitpid(-1, nullptr, WNOHANG | __WALL)) > 0) continue;
    if (reaped < 0) return;
    for (const pid_t process : descendants()) kill(process, SIGKILL);
    waitpid(-1, nullptr, __WALL);
  }
}

}  // namespace dart

#include "platform/probe/idle/children.h"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <csignal>

#include "platform/probe/proc_files.h"
#include "platform/probe/process.h"

namespace dart::probe {
namespace {

bool has_children() {
  siginfo_t unused{};
  return waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

template <typename Test>
bool any_child_of(pid_t process, Test test) {
  return any_thread_of(process, [&](pid_t thread) {
    std::array<char, 2048> buffer;
    const std::string_view list = read_proc_file(buffer, "/proc/%d/task/%d/children", process, thread);
    const char* const end = list.data() + list.size();
    for (const char* at = list.data(); at < end;) {
      pid_t child = 0;
      at = std::from_chars(at, end, child).ptr + 1;
      if (child > 0 && test(child)) return true;
    }
    return false;
  });
}

bool is_living(pid_t process) {
  std::array<char, 128> buffer;
  const char state = state_in(read_proc_file(buffer, "/proc/%d/stat", process));
  return state != 'Z' && state != 'X';
}

bool is_working(pid_t process) {
  const auto thread_works = [&](pid_t thread) {
    std::array<char, 128> stat;
    std::array<char, 64> buffer;
    const std::string_view wchan = read_proc_file(buffer, "/proc/%d/task/%d/wchan", process, thread);
    return is_at_work(read_proc_file(stat, "/proc/%d/task/%d/stat", process, thread), wchan) ||
           wchan.find("nanosleep") != std::string_view::npos;
  };
  // Looked at again after its children, since one of them may have ended, and so woken it, in between.
  return any_thread_of(process, thread_works) || any_child_of(process, is_working) ||
         any_thread_of(process, thread_works);
}

}  // namespace

void adopt_orphans() { prctl(PR_SET_CHILD_SUBREAPER, 1); }

bool has_living_children() { return has_children() && any_child_of(real_pid(), is_living); }

bool is_any_child_working() { return has_children() && any_child_of(real_pid(), is_working); }

bool is_any_child_running() {
  return any_child_of(real_pid(), [](pid_t child) {
    std::array<char, 128> buffer;
    return state_in(read_proc_file(buffer, "/proc/%d/task/%d/stat", child, child)) == 'R';
  });
}

void kill_children() {
  // The children of each one that dies are adopted, and met in the next round.
  while (has_living_children()) {
    any_child_of(real_pid(), [](pid_t child) {
      if (is_living(child) && kill(child, SIGKILL) == 0) waitpid(child, nullptr, __WALL);
      return false;
    });
  }
}

bool kill_children_running(bool (*matches)(std::string_view program)) {
  bool has_killed = false;
  const auto kill_if_matching = [&](pid_t child) {
    std::array<char, 512> buffer;
    const std::string_view arguments = read_proc_file(buffer, "/proc/%d/cmdline", child);
    if (!matches(arguments.substr(0, arguments.find('\0'))) || kill(child, SIGKILL) != 0) return false;
    while (is_living(child)) sched_yield();
    return has_killed = true;
  };
  // The list of children changes as the application reaps them, so each search starts again.
  while (has_children() && any_child_of(real_pid(), kill_if_matching)) {
  }
  return has_killed;
}

void reap_children() {
  while (waitpid(-1, nullptr, WNOHANG | __WALL) > 0) {
  }
}

}  // namespace dart::probe

#include "platform/probe/idle/threads.h"

#include <algorithm>

#include "platform/probe/proc_files.h"
#include "platform/probe/process.h"

namespace dart::probe {
namespace {

constexpr std::size_t most_threads = 512;

// Opening a thread's `stat` costs several times as much as reading it.
struct OpenStat {
  pid_t thread = 0;
  int file = -1;
  int wait_file = -1;
};

struct Files {
  pid_t process = 0;
  int folder = -1;
  std::size_t count = 0;
  std::array<OpenStat, most_threads> stats;
};
constinit Files files;
constinit std::array<pid_t, most_threads> result{};

const OpenStat& files_of(pid_t thread) {
  const auto known = std::span(files.stats).first(files.count);
  const auto found = std::ranges::find(known, thread, &OpenStat::thread);
  if (found != known.end()) return *found;
  files.stats[files.count] = {thread, open_proc_file("/proc/self/task/%d/stat", thread),
                              open_proc_file("/proc/self/task/%d/wchan", thread)};
  return files.stats[files.count++];
}

void close_files(const OpenStat& stat) {
  close(stat.file);
  close(stat.wait_file);
}

}  // namespace

std::span<const pid_t> other_threads() {
  if (files.process != real_pid()) {
    files.process = real_pid();
    files.count = 0;
    files.folder = open_proc_file("/proc/self/task");
  }
  std::size_t count = 0;
  const pid_t self = gettid();
  for_each_numbered_entry(files.folder, [&](pid_t thread) {
    if (thread != self && count < result.size()) result[count++] = thread;
  });
  return std::span(result).first(count);
}

std::span<const pid_t> running_threads() {
  const auto threads = other_threads();
  const auto has_ended = [&](const OpenStat& stat) {
    const bool ended = std::ranges::find(threads, stat.thread) == threads.end();
    if (ended) close_files(stat);
    return ended;
  };
  files.count =
      std::remove_if(files.stats.begin(), files.stats.begin() + files.count, has_ended) - files.stats.begin();
  std::size_t count = 0;
  for (const pid_t thread : threads) {
    std::array<char, 64> stat;
    std::array<char, 64> buffer;
    const OpenStat& open = files_of(thread);
    const std::string_view wchan = read_start(open.wait_file, buffer);
    // A thread that sleeps in one of the usual places needs no second look, which is the dearer one.
    const bool plainly_waits =
        wchan.find("poll") != std::string_view::npos || wchan.find("futex") != std::string_view::npos;
    if (plainly_waits) continue;
    // One that has just ended may have woken another.
    const std::string_view status = read_start(open.file, stat);
    if (state_in(status) == 'X' || is_at_work(status, wchan)) result[count++] = thread;
  }
  return std::span(result).first(count);
}

bool is_any_other_thread_working() {
  return any_thread_of(real_pid(), [](pid_t thread) {
    std::array<char, 64> stat;
    std::array<char, 64> wchan;
    return thread != gettid() && is_at_work(read_proc_file(stat, "/proc/self/task/%d/stat", thread),
                                            read_proc_file(wchan, "/proc/self/task/%d/wchan", thread));
  });
}

Nanoseconds time_worked_by(pid_t thread) {
  // The kernel's number for its clock. `pthread_getcpuclockid` would use the id that it had before a
  // snapshot.
  const auto clock = static_cast<clockid_t>(~static_cast<unsigned>(thread) << 3U | 6U);
  timespec time{};
  clock_gettime(clock, &time);
  return to_duration(time);
}

void forget_threads() {
  if (files.process != real_pid()) return;
  for (const OpenStat& stat : std::span(files.stats).first(files.count)) close_files(stat);
  close(files.folder);
  files.process = 0;
}

}  // namespace dart::probe

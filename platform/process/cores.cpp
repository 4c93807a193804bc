#include "platform/process/cores.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <vector>

namespace dart {
namespace {

// From the one that this process started on, which the scheduler found free.
const std::vector<int>& allowed_cores() {
  static const std::vector<int> cores = [] {
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    sched_getaffinity(getpid(), sizeof allowed, &allowed);
    std::vector<int> numbers;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &allowed)) numbers.push_back(core);
    }
    std::rotate(numbers.begin(), std::ranges::find(numbers, sched_getcpu()), numbers.end());
    return numbers;
  }();
  return cores;
}

}  // namespace

int available_cores() {
  long quota = 0;
  long period = 0;
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
  }
  const long cores = std::ssize(allowed_cores());
  return static_cast<int>(
      std::max(1L, quota > 0 && period > 0 ? std::min(cores, (quota + period - 1) / period) : cores));
}

void pin_to_core(int worker) {
  if (allowed_cores().empty()) return;
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(allowed_cores()[worker % allowed_cores().size()], &one);
  sched_setaffinity(0, sizeof one, &one);
}

}  // namespace dart

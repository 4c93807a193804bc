#pragma once

#include <sys/types.h>

#include <sys/resource.h>
#include <array>
#include <csignal>
#include <span>

namespace dart::probe {

// What the kernel keeps for a process besides its memory, as far as applications change it: which descriptor
// is which file, the current folder, the umask, the resource limits and the signal handlers. It lives in the
// vault.
class ProcessImage {
 public:
  // Takes descriptors from `first_free` up. False, with none taken, if there are too few.
  bool save(int first_free);
  [[nodiscard]] bool restore() const;

  // The first descriptor after those that it took.
  [[nodiscard]] int descriptors_end() const { return folder_ + 1; }

 private:
  struct Kept {
    int descriptor;
    int duplicate;
    int flags;
  };

  std::span<const Kept> kept_;
  int folder_;
  mode_t umask_;
  std::array<rlimit, RLIM_NLIMITS> limits_;
  std::array<struct sigaction, NSIG> handlers_;
};

}  // namespace dart::probe

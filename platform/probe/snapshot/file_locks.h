#pragma once

#include <fcntl.h>

#include <vector>

namespace dart::probe {

// The application's file locks. A snapshot shares its open file descriptions with the process that goes on,
// so it must hold no lock: the application could not release that by closing its descriptor.
class FileLocks {
 public:
  // Records and releases the locks on `descriptor`, which the snapshot is about to share.
  void release(int descriptor);
  // Takes them again, on descriptions of this process's own. Only the first call has an effect.
  void reacquire();

 private:
  enum class Kind { flock, open_file, process };

  struct Lock {
    int descriptor = -1;
    Kind kind = Kind::flock;
    struct flock range{};
  };

  static void apply(const Lock& lock, short type);

  std::vector<Lock> locks_;
};

}  // namespace dart::probe

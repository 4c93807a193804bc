#pragma once

#include <sys/types.h>

#include <memory>
#include <optional>

#include "platform/process/command.h"
#include "platform/sandbox/policy.h"

namespace dart {

// Turns `automatic` into the strongest sandbox that works here. Throws, naming the setting that turns the
// sandbox off, if none does or if the one asked for does not.
SandboxKind choose_sandbox(SandboxKind wanted);

// A sandbox with a keeper process that starts programs in it. Every process inside ends with this object or
// with dart-ci, however it ends. Each has the processor affinity of the thread that made the enclosure.
class Enclosure {
 public:
  struct Exit {
    pid_t process = 0;  // as the process itself saw it
    ExitStatus status;
    bool last = false;  // nothing else is running inside
  };

  explicit Enclosure(const SandboxPolicy& policy);
  ~Enclosure();

  // Both output streams go to `output`. Returns the process's id as it sees it. Throws if it cannot be
  // executed.
  pid_t start(const Command& command, int output);

  // Readable when `next_exit` has something: the end of a started process, or of one that lost its parent.
  [[nodiscard]] int exit_descriptor() const;
  std::optional<Exit> next_exit();

  // Kills everything inside, waits until it is gone, and forgets the exits not yet read.
  void end_all();

 private:
  struct Keeper;
  std::unique_ptr<Keeper> keeper_;
};

// The keeper and the janitor are this same program, started again. `main` calls this first; it returns an
// exit status if this process was one of them.
std::optional<int> run_as_helper(int argc, char** argv);

}  // namespace dart

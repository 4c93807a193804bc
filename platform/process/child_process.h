#pragma once

#include <sys/types.h>

#include <memory>

#include "platform/process/command.h"

namespace dart {

struct ChildOptions {
  int input = -1;  // a standard stream that is not given is /dev/null
  int output = -1;
  int errors = -1;
  int inherited = -1;                 // the only other descriptor that the child gets, under the same number
  bool inherits_environment = false;  // instead of having the command's
  bool outlives_parent = false;  // to clean up after it; otherwise it dies with the thread that started it
};

// A trusted program, run outside any sandbox. It is killed if it still runs when this object ends.
class ChildProcess {
 public:
  ChildProcess(const Command& command, const ChildOptions& options);
  ~ChildProcess();

  [[nodiscard]] pid_t id() const;
  ExitStatus wait();

 private:
  struct Handle;
  std::unique_ptr<Handle> handle_;
};

ExitStatus decode_wait_status(int status);

// Marks every descriptor but the standard streams close-on-exec. Safe between fork and exec.
void withhold_descriptors();

}  // namespace dart

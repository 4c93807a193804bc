#pragma once

#include <sys/types.h>

#include "platform/application/output_log.h"
#include "platform/process/child_process.h"

namespace dart {

// gdb, on the user's terminal, attached to a running application.
class Debugger {
 public:
  // Returns once it has attached. It lets the application go on, and stops it at a crash or at Ctrl-C.
  explicit Debugger(pid_t application);

  // Until the user quits it.
  void wait() { process_.wait(); }

 private:
  OutputLog told_;
  ChildProcess process_;
};

}  // namespace dart

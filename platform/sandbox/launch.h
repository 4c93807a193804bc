#pragma once

#include <sys/types.h>

#include "platform/process/command.h"
#include "platform/sandbox/confinement.h"

namespace dart {

struct Launched {
  pid_t process = 0;
  Descriptor listener;  // of its system call filter, if it is confined
};

// Starts a program as the keeper's child, in a state that owes nothing to how dart-ci was started. Returns
// once it has been executed; throws if it could not be.
Launched launch(const Command& command, int output, const std::optional<Confinement>& confinement);

}  // namespace dart

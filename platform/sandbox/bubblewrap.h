#pragma once

#include "platform/process/command.h"
#include "platform/sandbox/policy.h"

namespace dart {

// The command that runs `keeper` as process 1 of new namespaces. Throws if bubblewrap is not installed.
Command in_namespaces(Command keeper, SandboxPolicy policy);

}  // namespace dart

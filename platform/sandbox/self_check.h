#pragma once

#include <string_view>

#include "platform/sandbox/policy.h"

namespace dart {

inline constexpr std::string_view self_check_role = "--internal-sandbox-check";

// Runs a program in a real enclosure, since a machine can allow namespaces yet deny a mount, or allow a
// filter yet hide the caller's memory from the keeper. Throws if the sandbox does not work.
void check_sandbox(SandboxKind kind);

// That program.
[[noreturn]] void run_self_check();

}  // namespace dart

#pragma once

#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "platform/process/tool.h"

// Asked without the sandbox's own code, so that a bug there cannot skip its tests.
namespace dart {

inline bool has_landlock() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

inline bool has_user_namespaces() {
  return run_tool(
             {"unshare", "--map-root-user", "--mount", "--net", "--pid", "--fork", "--mount-proc", "true"})
      .succeeded();
}

}  // namespace dart

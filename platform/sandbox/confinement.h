#pragma once

#include <optional>

#include "platform/sandbox/call_filter.h"
#include "platform/sandbox/landlock.h"
#include "platform/sandbox/policy.h"

namespace dart {

// The limits that a program takes on between fork and exec. The keeper prepares them once, and stays outside
// them itself, where the program cannot signal it.
class Confinement {
 public:
  explicit Confinement(const SandboxPolicy& policy);

  // Returns the listener of the process's filter.
  [[nodiscard]] Descriptor enter() const;

  [[nodiscard]] const CallFilter& filter() const { return filter_; }

 private:
  Confinement(const SandboxPolicy& policy, const FolderGrants& grants);

  std::optional<Landlock> landlock_;
  CallFilter filter_;
};

}  // namespace dart

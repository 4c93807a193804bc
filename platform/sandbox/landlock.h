#pragma once

#include "platform/process/descriptor.h"
#include "platform/sandbox/folder_grants.h"

namespace dart {

// A Landlock ruleset that allows the granted folders, /proc and the harmless devices. Throws if the kernel
// has no Landlock.
class Landlock {
 public:
  Landlock(const FolderGrants& grants, int newest_abi);

  [[nodiscard]] bool limits_truncation() const { return abi_ >= 3; }
  [[nodiscard]] bool limits_signals() const { return abi_ >= 6; }

  // Restricts this process and its future children.
  void enforce() const;

 private:
  int abi_;
  Descriptor ruleset_;
};

}  // namespace dart

#pragma once

#include <filesystem>
#include <limits>
#include <map>
#include <vector>

namespace dart {

enum class SandboxKind { automatic, namespaces, landlock, none };

struct SandboxPolicy {
  SandboxKind kind = SandboxKind::automatic;
  std::vector<std::filesystem::path> readable;  // besides the system's folders
  std::vector<std::filesystem::path> writable;  // also the only places whose sockets may be connected to
  bool loopback = false;                        // may connect to this machine's own TCP and UDP ports
  int newest_landlock_abi = std::numeric_limits<int>::max();  // lowered by tests, to act as an older kernel
  // Further paths at which writable directories appear, each with its directory. Only namespaces provide
  // them.
  std::map<std::filesystem::path, std::filesystem::path> aliases;
};

}  // namespace dart

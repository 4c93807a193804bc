#pragma once

#include <filesystem>
#include <string>

#include "platform/application/output_log.h"
#include "platform/sandbox/enclosure.h"

namespace dart {

// A worker's own D-Bus session bus, on which no service of this machine can be started.
class SessionBus {
 public:
  // `folder` is writable under the policy.
  SessionBus(const SandboxPolicy& policy, std::filesystem::path folder)
      : enclosure_(policy), folder_(std::move(folder)) {}

  // Returns the address of a bus that nothing has used yet.
  std::string restart();

 private:
  OutputLog output_;
  Enclosure enclosure_;
  std::filesystem::path folder_;
};

}  // namespace dart

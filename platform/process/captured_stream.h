#pragma once

#include <sys/mman.h>

#include <format>
#include <string>

#include "engine/support/files.h"
#include "platform/process/descriptor.h"
#include "platform/process/system_error.h"

namespace dart {

// Collects what a process writes. A file in memory never fills up as a pipe does, so nothing has to read
// while the process runs.
class CapturedStream {
 public:
  [[nodiscard]] int descriptor() const { return file_.get(); }
  [[nodiscard]] std::string text() const { return read_file(std::format("/proc/self/fd/{}", file_.get())); }

 private:
  Descriptor file_{checked(memfd_create("captured", MFD_CLOEXEC), "make a file in memory")};
};

}  // namespace dart

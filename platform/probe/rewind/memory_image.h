#pragma once

#include <cstddef>
#include <span>

#include "platform/probe/rewind/address_space.h"

namespace dart::probe {

// The contents of the process's private memory. It lives in the vault.
//
// A GUI's memory is a few megabytes. Comparing all of it costs less than the page faults by which the kernel
// could tell what has changed.
class MemoryImage {
 public:
  // False if there is more than `most_bytes`, or no room for it.
  bool save(std::span<const Region> regions, std::size_t most_bytes);

  // The same regions must be mapped. It overwrites every stack but the vault's.
  void restore(std::span<const Region> regions) const;

 private:
  struct Run {
    std::byte* start;
    std::byte* end;
  };

  std::span<const Run> runs_;  // the pages that were in use, in order
  const std::byte* contents_;
};

}  // namespace dart::probe

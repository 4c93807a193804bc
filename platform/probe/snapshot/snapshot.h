#pragma once

#include <optional>
#include <string_view>

#include "platform/probe/snapshot/descriptors.h"
#include "platform/probe/snapshot/parked_threads.h"
#include "platform/probe/snapshot/shared_memory.h"

// The application at an idle point, kept so that it can go on from there again and again.
//
// There are two ways to keep it. Forking leaves an original asleep while a copy runs, which survives anything
// that the copy does. Marking lets a copy rewind itself, which is several times quicker. So the first point
// is forked, and later ones are only marked, unless the process is too large for that.
//
// Either way the same descriptors stay in use, and whatever a test did to them is undone afterwards.
namespace dart::probe {

// Beyond this, comparing the memory after each test costs more than forking.
inline constexpr std::size_t max_in_place_bytes = 48 << 20;

class Snapshot {
 public:
  // Stops the other threads. They go on when it is destroyed.
  explicit Snapshot(int session_socket);
  ~Snapshot() { descriptors_.reacquire_locks(); }

  // Why this point cannot be kept; empty if it can.
  [[nodiscard]] std::string_view obstacle() const { return obstacle_; }

  // Returns nothing in the copy, or if forking failed. In the original, returns the copy's wait status once
  // it and its children are gone.
  std::optional<int> run_copy();

  // Undoes a test. Call it when the X server and the files are as they were. A failure sets `obstacle`.
  void restore(bool files_were_put_back);

  // In a new copy, and after rewinding.
  void revive();

 private:
  std::string_view obstacle_;
  SharedDescriptors descriptors_;
  SharedMemory memory_;
  ParkedThreads threads_;
};

// Whether this process was forked from a snapshot.
bool is_copy();

// How many originals are asleep behind it.
int copy_depth();

}  // namespace dart::probe

#pragma once

#include <string_view>

namespace dart::probe {

// Forking copies only the calling thread. The others are parked in a signal handler, and a copy starts each
// of them again there, on its old stack and thread-local storage.
//
// The C library's record of each thread keeps the old id, so locks that store their owner's id stay valid.
class ParkedThreads {
 public:
  ParkedThreads() = default;
  ParkedThreads(const ParkedThreads&) = delete;
  ParkedThreads& operator=(const ParkedThreads&) = delete;
  // Lets them go on.
  ~ParkedThreads();

  // Returns why not all could be parked, or nothing.
  std::string_view park();

  // In a process where they no longer exist.
  void revive();

 private:
  bool holding_ = false;
};

// Ends them where they stand, parked or not. False if one would not end.
bool end_other_threads();

}  // namespace dart::probe

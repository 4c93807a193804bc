#pragma once

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>

namespace dart::probe {

// Throws away what can be read from a socket, pipe or inotify queue without waiting.
inline void discard_input(int descriptor) {
  std::array<char, 4096> bytes;
  int waiting = 0;
  while (ioctl(descriptor, FIONREAD, &waiting) == 0 && waiting > 0 &&
         read(descriptor, bytes.data(), bytes.size()) > 0) {
  }
}

}  // namespace dart::probe

#pragma once

#include <sys/socket.h>

#include "platform/process/descriptor.h"

namespace dart {

struct SocketPair {
  explicit SocketPair(int type = SOCK_STREAM);

  Descriptor ours;
  Descriptor theirs;
};

// Each takes up one byte of the stream. Both give false once the other end is gone. A negative descriptor may
// be sent, and arrives as an empty one.
bool send_descriptor(int socket, int descriptor);
bool receive_descriptor(int socket, Descriptor& descriptor);

}  // namespace dart

#pragma once

#include <sys/socket.h>

#include "platform/process/descriptor.h"

namespace dart {

// The wildcard address counts too: as a destination, it means this machine.
bool is_loopback(const sockaddr_storage& address);

// A socket tied to the loopback device, which only a privileged process can undo. Its packets stay on this
// machine whatever address they bear, and if it listens, other hosts cannot reach it. Empty, with `errno`
// set, on failure.
Descriptor loopback_socket(int family, int type, int protocol);

}  // namespace dart

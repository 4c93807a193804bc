#pragma once

#include <netdb.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <cstddef>
#include <cstring>
#include <string>

namespace dart {

// Parses `/PATH`, `@ABSTRACT-NAME` or `NUMERIC-HOST:PORT`.
struct SocketAddress {
  explicit SocketAddress(std::string text) {
    if (text.front() == '/' || text.front() == '@') {
      if (text.front() == '@') text.front() = '\0';
      sockaddr_un address{AF_UNIX};
      size = offsetof(sockaddr_un, sun_path) + text.copy(address.sun_path, sizeof address.sun_path);
      std::memcpy(&storage, &address, size);
      return;
    }
    const auto colon = text.rfind(':');
    const addrinfo hints{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV};
    addrinfo* found = nullptr;
    if (getaddrinfo(text.substr(0, colon).c_str(), text.substr(colon + 1).c_str(), &hints, &found) != 0)
      return;
    size = found->ai_addrlen;
    std::memcpy(&storage, found->ai_addr, size);
    freeaddrinfo(found);
  }

  sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }

  sockaddr_storage storage{};
  socklen_t size = 0;
};

}  // namespace dart

#pragma once

#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <string>
#include <string_view>

// Whole messages over a blocking stream socket. Both functions return false once the other end is gone.
namespace dart::wire {

// Allocates nothing, so a signal handler may call it.
inline bool send_message(int socket, std::string_view message) {
  auto size = static_cast<std::uint32_t>(message.size());
  std::array<iovec, 2> parts{{{&size, sizeof size}, {const_cast<char*>(message.data()), message.size()}}};
  msghdr header{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
  while (parts[0].iov_len + parts[1].iov_len > 0) {
    const ssize_t result = sendmsg(socket, &header, MSG_NOSIGNAL);
    if (result < 0 && errno != EINTR) return false;
    std::size_t sent = result < 0 ? 0 : result;
    for (auto& part : parts) {
      const std::size_t done = sent < part.iov_len ? sent : part.iov_len;
      part = {static_cast<char*>(part.iov_base) + done, part.iov_len - done};
      sent -= done;
    }
  }
  return true;
}

inline bool receive_exactly(int socket, void* bytes, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t result = read(socket, static_cast<char*>(bytes) + done, size - done);
    if (result == 0 || (result < 0 && errno != EINTR)) return false;
    if (result > 0) done += result;
  }
  return true;
}

inline bool receive_message(int socket, std::string& message) {
  constexpr std::uint32_t largest = 1U << 28;
  std::uint32_t size = 0;
  if (!receive_exactly(socket, &size, sizeof size) || size > largest) return false;
  message.resize(size);
  return receive_exactly(socket, message.data(), size);
}

}  // namespace dart::wire

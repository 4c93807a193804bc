#include "platform/process/sockets.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <system_error>
#include <vector>

#include "engine/support/error.h"

namespace dart {

Descriptor listen_at(const std::filesystem::path& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.string().copy(address.sun_path, sizeof address.sun_path - 1);
  Descriptor listener(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (bind(listener.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener.get(), SOMAXCONN) != 0) {
    throw Error("cannot listen at {}: {}", path.string(), std::generic_category().message(errno));
  }
  return listener;
}

Descriptor accept_from(const Descriptor& listener) {
  return Descriptor(accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC));
}

int wait_for_any(std::span<const int> descriptors, Deadline deadline) {
  std::vector<pollfd> watched;
  for (const int descriptor : descriptors) watched.push_back({.fd = descriptor, .events = POLLIN});
  for (;;) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (left.count() <= 0) return -1;
    if (poll(watched.data(), watched.size(), static_cast<int>(std::min<std::int64_t>(left.count(), 60'000))) >
        0) {
      return static_cast<int>(std::ranges::find_if(watched, &pollfd::revents) - watched.begin());
    }
  }
}

}  // namespace dart

#include "platform/probe/idle/connections.h"

#include <linux/sockios.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <span>
#include <string_view>

#include "platform/probe/interpose.h"
#include "platform/probe/link.h"
#include "platform/probe/process.h"
#include "platform/probe/session/adapter_loader.h"
#include "platform/probe/surroundings/randomness.h"
#include "platform/probe/surroundings/socket_names.h"

namespace dart::probe {
namespace {

enum class Peer : char { none, display, service, service_owing };

struct Connection {
  std::atomic<Peer> peer;
  ino_t inode = 0;  // tells the socket from a later file with the same number
};

constinit std::array<Connection, 1024> connections;
constinit std::atomic<int> connections_end = 0;

ino_t inode_of(int descriptor) {
  struct stat status{};
  return REAL(fstat)(descriptor, &status) == 0 ? status.st_ino : 0;
}

void note_connection(int descriptor, Peer peer) {
  if (descriptor < 0 || descriptor >= std::ssize(connections)) return;
  connections[descriptor].inode = inode_of(descriptor);
  connections[descriptor].peer = peer;
  connections_end = std::max(connections_end.load(), descriptor + 1);
}

// Looks only at the connections that pass `test`, so that an idle one costs no more than the test.
template <typename Test>
bool any_connection(Peer peer, Test test) {
  for (int descriptor = 0; descriptor < connections_end; ++descriptor) {
    Connection& connection = connections[descriptor];
    if (connection.peer != peer || !test(descriptor)) continue;
    if (connection.inode == inode_of(descriptor)) return true;
    connection.peer = Peer::none;
  }
  return false;
}

void change_peer(int descriptor, Peer from, Peer to) {
  if (descriptor >= 0 && descriptor < connections_end && connections[descriptor].peer == from) {
    connections[descriptor].peer = to;
  }
}

// A D-Bus message says whether it is a call that wants an answer. Of anything else that has to be assumed.
bool wants_reply(const iovec& start) {
  const std::string_view head(static_cast<const char*>(start.iov_base), start.iov_len);
  const bool is_of_dbus =
      head.size() >= 16 && (head[0] == 'l' || head[0] == 'B') && head[1] >= 1 && head[1] <= 4 && head[3] == 1;
  return !is_of_dbus || (head[1] == 1 && (head[2] & 1) == 0);
}

ssize_t sent(int descriptor, const iovec* parts, ssize_t result) {
  if (result > 0 && wants_reply(*parts)) change_peer(descriptor, Peer::service, Peer::service_owing);
  return result;
}

ssize_t received(int descriptor, ssize_t result) {
  if (result >= 0) change_peer(descriptor, Peer::service_owing, Peer::service);
  return result;
}

std::string_view path_of(const sockaddr* address, socklen_t size) {
  if (address->sa_family != AF_UNIX || size <= offsetof(sockaddr_un, sun_path)) return {};
  return {reinterpret_cast<const sockaddr_un*>(address)->sun_path, size - offsetof(sockaddr_un, sun_path)};
}

int connect_to(int descriptor, const sockaddr_un& address) {
  return REAL(connect)(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

// A service, which has no probe, listens at the plain name.
int connect_to_peer(int descriptor, const sockaddr* address, socklen_t size) {
  const auto own = private_name_for(address, size);
  return own && connect_to(descriptor, *own) == 0 ? 0 : REAL(connect)(descriptor, address, size);
}

bool is_display_path(std::string_view path) {
  const std::size_t number = path.find("/.X11-unix/X");
  return number != std::string_view::npos &&
         path.find(protocol::display_number, number) != std::string_view::npos;
}

}  // namespace

bool is_display_connected() {
  return any_connection(Peer::display, [](int) { return true; });
}

bool is_display_connection(int descriptor) {
  return any_connection(Peer::display, [&](int other) { return other == descriptor; });
}

bool is_display_working() {
  // In this order: the server is marked busy before it reads.
  const bool unread = any_connection(Peer::display, [](int descriptor) {
    int bytes = 0;
    return ioctl(descriptor, SIOCOUTQ, &bytes) == 0 && bytes > 0;
  });
  return unread || board().display_busy;
}

bool is_reply_awaited() {
  return any_connection(Peer::service_owing, [](int descriptor) {
    pollfd reply{.fd = descriptor, .events = POLLIN};
    return REAL(poll)(&reply, 1, 0) == 0;
  });
}

void stop_awaiting_replies() {
  for (int descriptor = 0; descriptor < connections_end; ++descriptor) received(descriptor, 0);
}

INTERPOSED int connect(int descriptor, const sockaddr* address, socklen_t size) {
  if (path_of(address, size).starts_with(protocol::bus_path)) return connect_to(descriptor, own_bus());
  const bool to_display = is_display_path(path_of(address, size));
  // A browser, or a second instance, would cover the windows under test. It has been noted, and ends here.
  if (to_display && is_bystander()) _exit(0);
  if (to_display) prepare_for_display();
  const int result = to_display ? connect_to(descriptor, link_address(protocol::display_socket))
                                : connect_to_peer(descriptor, address, size);
  if (result == 0 || errno == EINPROGRESS)
    note_connection(descriptor, to_display ? Peer::display : Peer::service);
  return result;
}

INTERPOSED ssize_t write(int descriptor, const void* bytes, size_t size) {
  const iovec part{const_cast<void*>(bytes), size};
  return sent(descriptor, &part, REAL(write)(descriptor, bytes, size));
}

INTERPOSED ssize_t writev(int descriptor, const iovec* parts, int count) {
  return sent(descriptor, parts, REAL(writev)(descriptor, parts, count));
}

INTERPOSED ssize_t sendto(int descriptor, const void* bytes, size_t size, int flags, const sockaddr* address,
                          socklen_t address_size) {
  const iovec part{const_cast<void*>(bytes), size};
  return sent(descriptor, &part, REAL(sendto)(descriptor, bytes, size, flags, address, address_size));
}

INTERPOSED ssize_t send(int descriptor, const void* bytes, size_t size, int flags) {
  return sendto(descriptor, bytes, size, flags, nullptr, 0);
}

INTERPOSED ssize_t sendmsg(int descriptor, const msghdr* message, int flags) {
  return sent(descriptor, message->msg_iov, REAL(sendmsg)(descriptor, message, flags));
}

INTERPOSED ssize_t read(int descriptor, void* bytes, size_t size) {
  const ssize_t result = REAL(read)(descriptor, bytes, size);
  if (static_cast<size_t>(result) == size) fix_if_random(descriptor, {static_cast<char*>(bytes), size});
  return received(descriptor, result);
}

INTERPOSED ssize_t recvfrom(int descriptor, void* bytes, size_t size, int flags, sockaddr* address,
                            socklen_t* address_size) {
  return received(descriptor, REAL(recvfrom)(descriptor, bytes, size, flags, address, address_size));
}

INTERPOSED ssize_t recv(int descriptor, void* bytes, size_t size, int flags) {
  return recvfrom(descriptor, bytes, size, flags, nullptr, nullptr);
}

INTERPOSED ssize_t recvmsg(int descriptor, msghdr* message, int flags) {
  return received(descriptor, REAL(recvmsg)(descriptor, message, flags));
}

}  // namespace dart::probe

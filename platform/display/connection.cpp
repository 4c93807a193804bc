#include "platform/display/connection.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "engine/support/error.h"

namespace dart {
namespace {

xcb_connection_t* connect_to(const std::filesystem::path& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.string().copy(address.sun_path, sizeof address.sun_path - 1);
  const int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  // A failure shows when xcb greets the server.
  static_cast<void>(connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address));
  return xcb_connect_to_fd(descriptor, nullptr);
}

[[noreturn]] void report_lost() {
  throw Error("the private X server has stopped: was it killed, or did memory run out?");
}

// All of the bytes, over a socket that does not block.
template <typename Bytes, typename Move>
void transfer(int socket, Bytes bytes, short readiness, Move move) {
  while (!bytes.empty()) {
    const ssize_t moved = move(bytes);
    if (moved == 0 || (moved < 0 && errno != EAGAIN && errno != EINTR)) report_lost();
    pollfd waiting{.fd = socket, .events = readiness};
    if (moved < 0) poll(&waiting, 1, -1);
    bytes = bytes.subspan(std::max<ssize_t>(moved, 0));
  }
}

}  // namespace

XConnection::XConnection(const std::filesystem::path& socket)
    : connection_(connect_to(socket), xcb_disconnect) {
  if (xcb_connection_has_error(get()) != 0)
    throw Error("cannot connect to the private X server at {}", socket.string());
  screen_ = xcb_setup_roots_iterator(xcb_get_setup(get())).data;
}

xcb_atom_t XConnection::atom(std::string_view name) const {
  const auto reply = ask(xcb_intern_atom, xcb_intern_atom_reply, 0, name.size(), name.data());
  return reply ? reply->atom : XCB_NONE;
}

unsigned XConnection::sync() const {
  const auto cookie = xcb_get_input_focus(get());
  const XReply<xcb_get_input_focus_reply_t> reply(xcb_get_input_focus_reply(get(), cookie, nullptr));
  if (!reply) report_lost();
  return cookie.sequence;
}

void XConnection::pad_requests(unsigned count) const {
  // The server's count has 16 bits. The last request asks for a reply, to tell when the others are done.
  std::vector<xcb_no_operation_request_t> padding(((count - 1) & 0xffff) + 1,
                                                  {.major_opcode = XCB_NO_OPERATION, .length = 1});
  padding.back().major_opcode = XCB_GET_INPUT_FOCUS;
  const int server = xcb_get_file_descriptor(get());
  transfer(server, std::as_bytes(std::span(padding)), POLLOUT,
           [&](auto bytes) { return send(server, bytes.data(), bytes.size(), MSG_NOSIGNAL); });
  // Until then its events have numbers from the past, which xcb must not see.
  constexpr std::byte reply{1};
  for (std::array<std::byte, 32> packet{}; packet.front() != reply;) {
    transfer(server, std::span<std::byte>(packet), POLLIN,
             [&](auto bytes) { return recv(server, bytes.data(), bytes.size(), 0); });
  }
}

}  // namespace dart

// Preloaded into Xvfb. It gives the server a private socket and a clock that dart-ci sets, tells the probe
// when the server is idle, and rewinds the server on request.
#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <limits>
#include <string>
#include <vector>

#include "platform/probe/channel.h"
#include "platform/probe/discard_input.h"
#include "platform/probe/display/drawing.h"
#include "platform/probe/interpose.h"
#include "platform/probe/link.h"
#include "platform/probe/rewind/marks.h"
#include "platform/probe/wire.h"

namespace dart::probe {
namespace {

// An epoll set lives in the kernel, where rewinding would not reach it. This one lives in memory.
// The first entry is the connection to dart-ci.
std::vector<pollfd> watched{{.fd = -1, .events = POLLIN}};
std::vector<epoll_data_t> watched_data{{}};

int control() { return watched.front().fd; }

void reply(protocol::Reply kind) { wire::send_message(control(), wire::Writer().put(kind).bytes()); }

void serve_request() {
  std::string message;
  if (!wire::receive_message(control(), message)) _exit(0);
  wire::Reader request(message);
  const auto kind = request.get<protocol::Request>();
  const int number = request.get<int>();
  if (kind == protocol::Request::leave) rewind_to(number);
  const Marking marking = make_mark(number, std::numeric_limits<std::size_t>::max());
  for (std::size_t index = 1; marking == Marking::rewound && index < watched.size(); ++index)
    discard_input(watched[index].fd);
  reply(marking == Marking::refused ? protocol::Reply::refused : protocol::Reply::done);
}

__attribute__((constructor)) void keep_out_of_children() { unsetenv("LD_PRELOAD"); }

}  // namespace

INTERPOSED int epoll_create1(int /*flags*/) noexcept { return eventfd(0, EFD_CLOEXEC); }

INTERPOSED int epoll_ctl(int /*set*/, int operation, int descriptor, epoll_event* event) noexcept {
  const auto index = std::ranges::find(watched, descriptor, &pollfd::fd) - watched.begin();
  if (index < std::ssize(watched)) {
    watched.erase(watched.begin() + index);
    watched_data.erase(watched_data.begin() + index);
  }
  if (operation != EPOLL_CTL_DEL) {
    watched.push_back({.fd = descriptor, .events = static_cast<short>(event->events & (EPOLLIN | EPOLLOUT))});
    watched_data.push_back(event->data);
  }
  return 0;
}

INTERPOSED int epoll_wait(int /*set*/, epoll_event* events, int capacity, int timeout) {
  if (control() < 0) {
    watched.front().fd = connect_to_link(protocol::hook_socket);
    make_drawing_optional();
    steady_the_heap();
  }
  // The clock stands still, so no timer of the server's can come due while it waits.
  board().display_busy = timeout == 0;
  const int ready = poll(watched.data(), watched.size(), timeout == 0 ? 0 : -1);
  board().display_busy = true;
  if (ready <= 0) return ready;
  int count = 0;
  for (std::size_t index = 1; index < watched.size() && count < capacity; ++index) {
    const auto happened = static_cast<std::uint32_t>(watched[index].revents);
    if (happened != 0) events[count++] = {.events = happened, .data = watched_data[index]};
  }
  // Whatever was sent before a request is dealt with first.
  if (count == 0 && timeout != 0) serve_request();
  return count;
}

INTERPOSED int bind(int descriptor, const sockaddr* /*address*/, socklen_t /*size*/) noexcept {
  const sockaddr_un address = link_address(protocol::display_socket);
  return REAL(bind)(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

// A connection that was shut down could not be brought back.
INTERPOSED int shutdown(int /*descriptor*/, int /*how*/) noexcept { return 0; }

INTERPOSED int clock_gettime(clockid_t /*clock*/, timespec* time) noexcept {
  const std::int64_t milliseconds = board().display_milliseconds;
  *time = {.tv_sec = milliseconds / 1000, .tv_nsec = milliseconds % 1000 * 1'000'000};
  return 0;
}

}  // namespace dart::probe

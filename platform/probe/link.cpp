#include "platform/probe/link.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>

#include "platform/probe/interpose.h"

namespace dart::probe {

sockaddr_un link_address(std::string_view socket_name) {
  // Kept from the first call, since applications clear their environment.
  static const sockaddr_un folder = [] {
    sockaddr_un address{.sun_family = AF_UNIX};
    const char* path = std::getenv(protocol::link_variable);
    std::string_view(path == nullptr ? "" : path).copy(address.sun_path, sizeof address.sun_path / 2);
    return address;
  }();
  sockaddr_un address = folder;
  socket_name.copy(address.sun_path + std::string_view(folder.sun_path).size(), socket_name.size());
  return address;
}

protocol::Board& board() {
  static protocol::Board* const shared = [] {
    const int file = open(link_address(protocol::board_file).sun_path, O_RDWR | O_CLOEXEC);
    void* page = REAL(mmap)(nullptr, sizeof(protocol::Board), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    // A program that was started with the library but without the environment is nobody's application.
    static protocol::Board detached{.claimed = true};
    return page == MAP_FAILED ? &detached : static_cast<protocol::Board*>(page);
  }();
  return *shared;
}

int connect_to_link(std::string_view socket_name) {
  const sockaddr_un address = link_address(socket_name);
  const int connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (REAL(connect)(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) {
    return connection;
  }
  close(connection);
  return -1;
}

}  // namespace dart::probe

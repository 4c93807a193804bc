#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <format>
#include <fstream>
#include <set>
#include <sstream>

#include "platform/process/descendants.h"
#include "platform/process/proc_files.h"
#include "platform/sandbox/call_rules.h"
#include "platform/sandbox/folder_grants.h"
#include "platform/sandbox/loopback.h"

namespace dart {
namespace {

using Folders = std::vector<std::filesystem::path>;

bool is_internet(int family) { return family == AF_INET || family == AF_INET6; }

void judge_creation(const HeldCall& call, bool loopback) {
  const int family = call.integer(0);
  const int type = call.integer(1) & ~(SOCK_CLOEXEC | SOCK_NONBLOCK);
  // A Unix datagram can name any receiver in `sendmsg`, which is too hot to supervise.
  const bool allowed = family == AF_UNIX
                           ? type == SOCK_STREAM || type == SOCK_SEQPACKET
                           : loopback && is_internet(family) && (type == SOCK_STREAM || type == SOCK_DGRAM);
  if (!allowed) throw Refusal{EAFNOSUPPORT};
}

Descriptor substitute_internet_socket(const HeldCall& call) {
  if (!is_internet(call.integer(0))) return {};
  Descriptor socket = loopback_socket(call.integer(0), call.integer(1), call.integer(2));
  if (!socket) throw Refusal{errno};
  return socket;
}

// Spelt as the links in /proc/PID/fd spell them.
std::set<std::string> sockets_with_abstract_name(std::string name) {
  std::ranges::replace(name, '\0', '@');
  std::set<std::string> sockets;
  std::ifstream table("/proc/net/unix");
  for (std::string line; std::getline(table, line);) {
    if (!line.ends_with(' ' + name)) continue;
    constexpr int inode_column = 7;
    std::istringstream columns(line);
    std::string word;
    for (int column = 0; column < inode_column; ++column) columns >> word;
    sockets.insert(std::format("socket:[{}]", word));
  }
  return sockets;
}

bool is_served_inside(const std::string& abstract_name) {
  const auto sockets = sockets_with_abstract_name(abstract_name);
  return !sockets.empty() && std::ranges::any_of(descendants(), [&](pid_t process) {
    return std::ranges::any_of(numbered_entries(std::format("/proc/{}/fd", process)), [&](int number) {
      return sockets.contains(link_target(std::format("/proc/{}/fd/{}", process, number)));
    });
  });
}

// Each refusal is what the caller would see if the socket did not exist. X clients rely on that: they try an
// abstract name first, and go on to the path only then.
void judge_unix_target(const HeldCall& call, const std::string& name, const Folders& writable) {
  if (name.starts_with('\0')) {
    if (!is_served_inside(name)) throw Refusal{ECONNREFUSED};
  } else if (!is_within(call.resolve(AT_FDCWD, name.c_str()), writable)) {
    throw Refusal{ENOENT};
  }
}

// The address's length is always the next argument.
void judge_target(const HeldCall& call, int address_argument, const Folders& writable) {
  sockaddr_storage address{};
  const std::size_t size = call.integer(address_argument + 1);
  if (size > sizeof address) throw Refusal{EINVAL};
  const std::string bytes = call.bytes(address_argument, size);
  std::memcpy(&address, bytes.data(), bytes.size());
  if (address.ss_family == AF_UNIX && bytes.size() > offsetof(sockaddr_un, sun_path)) {
    judge_unix_target(call, bytes.substr(offsetof(sockaddr_un, sun_path)), writable);
  } else if (is_internet(address.ss_family) && !is_loopback(address)) {
    throw Refusal{ENETUNREACH};
  }
}

}  // namespace

CallRules socket_rules(const Folders& writable, bool loopback) {
  return {
      {.call = SCMP_SYS(socket),
       .judge = [=](const HeldCall& call) { judge_creation(call, loopback); },
       .substitute = substitute_internet_socket},
      {.call = SCMP_SYS(connect), .judge = [=](const HeldCall& call) { judge_target(call, 1, writable); }},
      {.call = SCMP_SYS(sendto),
       .only_if = is_not_zero(4),
       .judge = [=](const HeldCall& call) { judge_target(call, 4, writable); }},
  };
}

}  // namespace dart

#include "platform/sandbox/loopback.h"

#include <netinet/in.h>

#include <cstring>
#include <string_view>

namespace dart {
namespace {

bool is_loopback_v4(in_addr_t address) {
  return address == INADDR_ANY || ntohl(address) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

bool is_loopback_v6(const in6_addr& address) {
  if (IN6_IS_ADDR_V4MAPPED(&address)) return is_loopback_v4(address.s6_addr32[3]);
  return IN6_IS_ADDR_LOOPBACK(&address) || IN6_IS_ADDR_UNSPECIFIED(&address);
}

template <typename Address>
Address as(const sockaddr_storage& storage) {
  Address address;
  std::memcpy(&address, &storage, sizeof address);
  return address;
}

}  // namespace

bool is_loopback(const sockaddr_storage& address) {
  if (address.ss_family == AF_INET) return is_loopback_v4(as<sockaddr_in>(address).sin_addr.s_addr);
  return address.ss_family == AF_INET6 && is_loopback_v6(as<sockaddr_in6>(address).sin6_addr);
}

Descriptor loopback_socket(int family, int type, int protocol) {
  constexpr std::string_view device = "lo";
  Descriptor result(socket(family, type, protocol));
  if (result && setsockopt(result.get(), SOL_SOCKET, SO_BINDTODEVICE, device.data(), device.size()) != 0)
    return {};
  return result;
}

}  // namespace dart

#include "platform/probe/surroundings/socket_names.h"

#include <cstddef>
#include <string_view>

#include "platform/probe/interpose.h"
#include "platform/probe/link.h"

namespace dart::probe {

std::optional<sockaddr_un> private_name_for(const sockaddr* address, socklen_t size) {
  if (size <= offsetof(sockaddr_un, sun_path) || address->sa_family != AF_UNIX) return std::nullopt;
  std::string_view name(reinterpret_cast<const sockaddr_un*>(address)->sun_path,
                        size - offsetof(sockaddr_un, sun_path));
  name = name.substr(0, name.find_last_not_of('\0') + 1);
  const sockaddr_un link = link_address("");
  const std::string_view ending = link.sun_path;
  sockaddr_un own{.sun_family = AF_UNIX};
  if (!name.starts_with('\0') || name.size() + ending.size() > sizeof own.sun_path) return std::nullopt;
  name.copy(own.sun_path, name.size());
  if (!name.ends_with(ending)) ending.copy(own.sun_path + name.size(), ending.size());
  return own;
}

INTERPOSED int bind(int descriptor, const sockaddr* address, socklen_t size) noexcept {
  const auto own = private_name_for(address, size);
  return own ? REAL(bind)(descriptor, reinterpret_cast<const sockaddr*>(&*own), sizeof *own)
             : REAL(bind)(descriptor, address, size);
}

}  // namespace dart::probe

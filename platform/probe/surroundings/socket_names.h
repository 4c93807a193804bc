#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include <optional>

// Without a network namespace, abstract socket names are the whole machine's. A single-instance lock would
// then be held by another worker, or by the user's own copy of the application. So each worker has names of
// its own.
namespace dart::probe {

// None for any other kind of address, and for a name that has no room for more.
std::optional<sockaddr_un> private_name_for(const sockaddr* address, socklen_t size);

}  // namespace dart::probe

#pragma once

#include <sys/un.h>

#include <string_view>

#include "platform/probe/protocol.h"

// A preloaded library's way to dart-ci.
namespace dart::probe {

// The first call maps it.
protocol::Board& board();

sockaddr_un link_address(std::string_view socket_name);

// A connected socket that is closed on exec, or -1. A signal handler may call it.
int connect_to_link(std::string_view socket_name);

}  // namespace dart::probe

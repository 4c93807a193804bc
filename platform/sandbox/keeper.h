#pragma once

#include <string_view>

namespace dart {

inline constexpr std::string_view keeper_role = "--internal-keeper";

// The ancestor of everything in an enclosure. It serves the requests of keeper_protocol.h until dart-ci's end
// of the socket closes, and then kills its descendants.
int run_keeper();

}  // namespace dart

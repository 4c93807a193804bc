#pragma once

#include <cstdint>

// A dialog that is drawn inside another window has no X id. It takes its host's, with a number in the top
// three bits, which X never uses.
namespace dart::protocol {

inline constexpr int x_id_bits = 29;
inline constexpr std::uint32_t most_embedded_windows = 7;

constexpr std::uint32_t embedded_id(std::uint32_t host, std::uint32_t number) {
  return host | (number << x_id_bits);
}
constexpr std::uint32_t host_of(std::uint32_t window) { return window & ((1U << x_id_bits) - 1); }

}  // namespace dart::protocol

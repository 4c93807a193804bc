#include "engine/support/hash.h"

#include <xxhash.h>

#include <format>

namespace dart {

std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t combine(std::uint64_t first, std::uint64_t second) {
  return XXH3_64bits_withSeed(&second, sizeof second, first);
}

std::string hexadecimal(std::uint64_t value, int digits) {
  constexpr int all = 16;
  return std::format("{:016x}", value).substr(all - digits);
}

}  // namespace dart

#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

namespace dart {

// Baselines store these values, so they must never change.
std::uint64_t hash_of(std::string_view bytes, std::uint64_t seed = 0);
std::uint64_t combine(std::uint64_t first, std::uint64_t second);

// An exponential variate. Divided by weights, the least of several is a draw in proportion to those.
inline double exponential(std::uint64_t hash) {
  return -std::log1p(-std::ldexp(static_cast<double>(hash >> 11), -53));
}

// The last `digits` hexadecimal digits.
std::string hexadecimal(std::uint64_t value, int digits);

}  // namespace dart

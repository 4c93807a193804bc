#pragma once

#include <string_view>

#include "engine/settings.h"
#include "engine/trace/provenance.h"

// The default suite is made for tests of a few milliseconds. With a subject that is far slower by its nature,
// it would take hours.
namespace dart {

// Such a subject has this key in its provenance, with one of the two values.
inline constexpr const char* slowness_key = "snapshots";
inline constexpr const char* no_snapshots = "none";
inline constexpr const char* slow_snapshots = "slow";

// For such a subject, makes the counts that were left at their defaults small. Returns what to tell the user,
// or nothing if none changed.
std::string_view shrink_if_slow(TestSettings& tests, const Provenance& provenance);

}  // namespace dart

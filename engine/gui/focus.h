#pragma once

#include "engine/gui/vocabulary.h"

namespace dart {

// Whether it says only where the input goes, and nothing of what the application holds.
constexpr bool is_of_focus(Property property) {
  return property == Property::open || property == Property::active || property == Property::blocked;
}

}  // namespace dart

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/reduction/strategies.h"

namespace dart {

// A trait is something that a step did and that a fault could spoil. They are numbered from zero.
struct Traits {
  std::vector<std::vector<std::uint32_t>> of_step;  // each is distinct within its step
  // By trait. What came of a rare branch, or after it, is one of a family, of which a few can stand for all.
  std::vector<std::optional<std::uint32_t>> family_of;
  std::uint32_t families = 0;

  [[nodiscard]] std::size_t count() const { return family_of.size(); }
};

Traits traits_of(const Suite& suite, const StepFootprints& footprints);

}  // namespace dart

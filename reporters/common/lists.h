#pragma once

#include <algorithm>
#include <span>
#include <vector>

// A report's size must not grow with the run's, so it shows only part of a long list.
namespace dart {

template <typename Item>
std::span<const Item> first_of(const std::vector<Item>& items, std::size_t count) {
  return std::span(items).first(std::min(items.size(), count));
}

template <typename Item>
std::span<const Item> last_of(const std::vector<Item>& items, std::size_t count) {
  return std::span(items).last(std::min(items.size(), count));
}

}  // namespace dart

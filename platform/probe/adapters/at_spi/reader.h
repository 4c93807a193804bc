#pragma once

#include <vector>

#include "platform/probe/adapters/at_spi/tree.h"

namespace dart::probe::atspi {

// What an item of the listing stands for.
struct Target {
  const Node* node = nullptr;
  xcb_window_t window = 0;
};

// Lists the windows that were fetched, each with the X window that it turns out to be.
std::vector<Target> list_windows(const Node& root, const std::vector<XWindow>& on_screen, Listing& listing);

// Where a file dialog takes a name; or null.
const Node* name_field_of(const Node& dialog);

}  // namespace dart::probe::atspi

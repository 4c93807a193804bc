#pragma once

#include "reporters/html/site.h"

namespace dart {

// A page for each component, with its event-flow graph and its events.
void write_flow_pages(const Site& site);

}  // namespace dart

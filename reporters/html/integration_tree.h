#pragma once

#include "reporters/html/page.h"

namespace dart {

// Which component opens which, from left to right, each in the colour of its worst test.
void write_integration_tree(Page& page, const Site& site);

}  // namespace dart

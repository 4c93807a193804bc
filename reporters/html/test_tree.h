#pragma once

#include "reporters/html/site.h"

namespace dart {

// The tests of each component, the worst first, each opening to its steps. A large suite is split over pages,
// and a very large one loses its longest passing tests.
void write_test_pages(const Site& site);

}  // namespace dart

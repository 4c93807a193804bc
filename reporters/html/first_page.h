#pragma once

#include "reporters/html/code.h"
#include "reporters/html/site.h"

namespace dart {

// index.html. Every list on it is capped, so it stays small however large the run.
void write_first_page(const Site& site, const SourcePages& sources);

}  // namespace dart

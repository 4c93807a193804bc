#pragma once

#include "reporters/html/page.h"

namespace dart {

// What a passing run says nothing about: masks, untested events and known failures.
void write_unchecked(Page& page, const Site& site);

}  // namespace dart

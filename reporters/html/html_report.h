#pragma once

#include "reporters/report.h"

namespace dart {

// Writes index.html, and its stylesheet and other pages to report/. They have no scripts, inline styles or
// data URLs, all of which Jenkins forbids.
void write_html(const Report& report);

}  // namespace dart

#pragma once

#include "reporters/html/page.h"

namespace dart {

// One finding in full: its steps with their screens, expected beside actual, the stack, and the commands.
void write_cause_card(Page& page, const Site& site, const Finding& finding);

}  // namespace dart

#pragma once

#include "reporters/html/page.h"

namespace dart {

// The section of the first page: the first causes in full, and links to the others.
void write_causes(Page& page, const Site& site);

// The causes that the first page has no room for.
void write_cause_pages(const Site& site);

// The id of one of the findings of the trace, linked to the page that shows it.
void write_cause_link(Page& page, const Site& site, const Finding& finding);

}  // namespace dart

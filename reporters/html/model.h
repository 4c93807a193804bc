#pragma once

#include "reporters/html/page.h"

// The report of a behavioural model's suite, before or after it is run.
namespace dart {

// The sections of the first page, and the pages of tests that they lead to.
void write_model(Page& page, const Site& site);

void write_model_graph(Page& page, const Site& site);
void write_model_tests(Page& page, const Site& site);

}  // namespace dart

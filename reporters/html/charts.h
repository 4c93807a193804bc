#pragma once

#include "reporters/html/page.h"

namespace dart {

// A bar that is as wide as its container when `value` is `full`. `colour` is a class of the stylesheet.
void write_bar(Page& page, double value, double full, std::string_view colour);

// The share of each outcome, as one bar.
void write_result_bar(Page& page, const Tally& tally);

// The bar, with a key that gives the counts.
void write_results(Page& page, const Tally& tally);

// Results by test length, time by component, and tests by time.
void write_charts(Page& page, const Site& site);

}  // namespace dart

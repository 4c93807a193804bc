#include "reporters/reduction/reduction.h"

#include <algorithm>
#include <format>

#include "engine/reduction/reduction.h"
#include "engine/support/text.h"
#include "engine/trace/trace.h"
#include "reporters/common/totals.h"
#include "reporters/common/wording.h"

namespace dart {

std::string reduction_summary(const Baseline& baseline) {
  const Suite& whole = baseline.suite;
  const Suite kept = subset(whole, reduced_selection(baseline));
  return std::format("Kept {} of {} ({}), which take {} of {} ({})", with_commas(kept.test_count()),
                     counted(whole.test_count(), "test"), percent_text(kept.test_count(), whole.test_count()),
                     with_commas(kept.size() - 1), counted(whole.size() - 1, "step"),
                     percent_text(kept.size() - 1, whole.size() - 1));
}

std::string reduction_listing(const Baseline& baseline,
                              const std::function<std::string(StepId)>& handler_of) {
  const auto line = [&](std::string_view verdict, StepId test) {
    const std::string handler = handler_of(test);
    return std::format("{}{}  {}{}\n", verdict, to_text(test),
                       one_line(test_name(baseline.suite, baseline.gui, *baseline.suite.find(test))),
                       handler.empty() ? "" : "  (handled by " + one_line(handler) + ')');
  };
  std::map<StepId, std::string> dropped_for;
  for (const auto& [test, stand_in] : baseline.stand_ins) dropped_for[stand_in] += line("  dropped  ", test);
  std::string listing;
  for (const auto& [stand_in, dropped] : dropped_for) listing += line("kept  ", stand_in) + dropped;
  return listing;
}

}  // namespace dart

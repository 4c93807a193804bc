#include "engine/run/tracing.h"

#include <algorithm>
#include <set>

#include "engine/guidance/idle_guidance.h"
#include "engine/guidance/unevaluated_expectations.h"

namespace dart {
namespace {

std::uint64_t distinct_properties(const Suite& suite) {
  std::set<const Change*> done{nullptr};
  std::set<std::pair<std::string_view, Property>> properties;
  for (StepIndex step = 1; step < suite.size(); ++step) {
    const Change* change = suite[step].change.get();
    if (!done.insert(change).second) continue;
    for (const auto& widget : change->shown) {
      // Being there is a property too.
      properties.emplace(widget->path, Property::hidden);
      for (const auto& [property, value] : widget->properties) properties.emplace(widget->path, property);
    }
    for (const auto& update : change->updated) {
      for (const auto& [property, value] : update.properties) properties.emplace(update.path, property);
    }
  }
  return properties.size();
}

}  // namespace

void count_properties(Trace& trace) {
  trace.properties = distinct_properties(trace.suite);
  std::set<std::pair<std::string_view, std::string_view>> masked;
  for (const Mask& mask : trace.masks) masked.emplace(mask.widget, mask.property);
  trace.masked_properties = masked.size();
}

void complete_trace(Trace& trace, const Executor& executor, const Evidence& evidence,
                    const RunSettings& settings) {
  trace.cancelled = executor.progress().is_cancelled();
  trace.provenance = executor.workers().provenance();
  trace.provenance["dart-ci"] = DART_CI_VERSION;
  trace.level = evidence.recorded_level;
  trace.count_menus = settings.tests.count_menus;
  trace.jobs = executor.workers().count();
  trace.cold.insert(executor.cold_costs().begin(), executor.cold_costs().end());
  trace.masks = evidence.standard.masks;
  count_properties(trace);
  for (auto& [event, known] : trace.gui.events) known.is_slow |= executor.get_slow_events().contains(event);
  if (trace.left_out == 0 && !trace.cancelled) {
    std::ranges::copy(
        idle_guidance(settings.tests, settings.oracle, trace.gui, evidence.suite, evidence.first),
        std::back_inserter(trace.notes));
    if (!settings.shard && evidence.suite.size() > 1) {
      trace.unevaluated_expectations = find_unevaluated_expectations(
          settings.tests.guidance.expectations, trace.gui.renames, evidence.suite, evidence.first);
    }
  }
}

}  // namespace dart

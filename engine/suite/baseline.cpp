#include "engine/suite/baseline.h"

#include <algorithm>

namespace dart {

std::vector<Event> drop_events_without_steps(GuiModel& gui, const Suite& suite) {
  std::vector<Event> dropped;
  for (const auto& [event, known] : gui.events) {
    const auto context = suite.find(known.reach);
    if (!context || !suite.find(*context, event)) dropped.push_back(event);
  }
  for (const Event event : dropped) gui.events.erase(event);
  std::set<std::string_view> in_use;
  for (auto& [event, known] : gui.events) {
    std::erase_if(known.follows, [&](Event next) { return std::ranges::binary_search(dropped, next); });
    in_use.insert(known.component);
  }
  std::erase_if(gui.components, [&](const auto& entry) { return !in_use.contains(entry.first); });
  return dropped;
}

}  // namespace dart

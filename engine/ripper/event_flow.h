#pragma once

#include <map>

#include "engine/ripper/ripper.h"

namespace dart {

// Classes each event by what its step did, and builds the event-flow graphs and the integration tree.
GuiModel build_event_flow(const Suite& tree, const Observations& seen,
                          const std::map<Event, Sighting>& sightings, const TestSettings& settings,
                          const Renames& renames);

}  // namespace dart

#pragma once

#include <cstdint>
#include <vector>

#include "engine/gui/gui_model.h"

namespace dart {

// Up to `count` sequences that no one event-flow graph holds: change something in a dialog, leave it, and
// then open it again or use its parent. And closing the main window while a modeless one is open.
std::vector<Sequence> sequences_across(const GuiModel& gui, std::uint64_t count);

}  // namespace dart

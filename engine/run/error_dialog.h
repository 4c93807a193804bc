#pragma once

#include <string>

#include "engine/gui/gui_model.h"
#include "engine/suite/suite.h"

namespace dart {

// An error message that quotes the dialog, if the application offered no input but to a message, and ended
// when that was dismissed. Otherwise empty. `suite` has the observed changes.
std::string check_for_error_dialog(const GuiModel& gui, const Suite& suite);

}  // namespace dart

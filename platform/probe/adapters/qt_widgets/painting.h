#pragma once

namespace dart::probe::qt {

// From now on a widget is painted only if that runs code of the application's.
void skip_toolkit_painting();

}  // namespace dart::probe::qt

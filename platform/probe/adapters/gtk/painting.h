#pragma once

namespace dart::probe::gtk {

// From now on a window is drawn only when a widget that the application draws itself needs it.
void skip_toolkit_painting();

}  // namespace dart::probe::gtk

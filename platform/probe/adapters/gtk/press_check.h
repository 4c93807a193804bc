#pragma once

#include <gtk/gtk.h>

namespace dart::probe::gtk {

// The next button press should reach `widget`.
void expect_press_at(GtkWidget* widget);
bool take_missed_press();

}  // namespace dart::probe::gtk

#pragma once

#include <gtk/gtk.h>

namespace dart::probe::gtk {

// Whether the function at `address` is not the toolkit's. GtkSourceView and libadwaita count as the toolkit.
bool is_own_function(const void* address);

// Whether `widget` is a view that calls a cell renderer or a model of the application's as it draws.
bool has_own_cells(GtkWidget* widget);

}  // namespace dart::probe::gtk

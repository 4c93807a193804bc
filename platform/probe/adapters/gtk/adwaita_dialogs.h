#pragma once

#include <gtk/gtk.h>

#include <vector>

#include "engine/gui/vocabulary.h"

// From libadwaita 1.5, an AdwDialog is a widget. It covers and blocks its window if that is one of
// libadwaita's, and otherwise gets a window of its own.
namespace dart::probe::gtk {

// The visible dialogs inside `window`, from the lowest up.
std::vector<GtkWidget*> get_embedded_dialogs(GtkWidget* window);

bool is_embedded_dialog(GtkWidget* widget);

// The dialog for which `window` was created, or null.
GtkWidget* get_wrapped_dialog(GtkWidget* window);

Role get_dialog_role(GtkWidget* dialog);

}  // namespace dart::probe::gtk

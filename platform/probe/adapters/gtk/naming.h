#pragma once

#include <gtk/gtk.h>

#include <string>
#include <string_view>

namespace dart::probe::gtk {

// Its builder id, widget name or action name; empty if the programmer gave none.
std::string_view name_of(GtkWidget* widget);
// The same, for a widget that has no builder id.
std::string_view name_or_action_of(GtkWidget* widget);

// The name of its class, if that is the application's own.
std::string_view own_class_of(GtkWidget* widget);

// The first text inside a button, tab or menu item; else its tooltip or the name of its icon.
std::string label_of(GtkWidget* widget);

// The text of the label that stands for a field.
std::string caption_of(GtkWidget* field);

// A menu item's accelerator as "Ctrl+Shift+S".
std::string shortcut_of(GtkWidget* item);
std::string shortcut_text(guint key, GdkModifierType modifiers);

}  // namespace dart::probe::gtk

#include "platform/probe/adapters/gtk/adwaita_dialogs.h"

#include "platform/probe/adapters/gtk/widgets.h"

namespace dart::probe::gtk {
namespace {

// Invalid until the application has used the class. Looked up once for each window, not for each widget.
constinit GType dialog_type = G_TYPE_INVALID;

bool find_dialog_type() {
  dialog_type = g_type_from_name("AdwDialog");
  return dialog_type != G_TYPE_INVALID;
}

}  // namespace

std::vector<GtkWidget*> get_embedded_dialogs(GtkWidget* window) {
  std::vector<GtkWidget*> dialogs;
  if (!find_dialog_type()) return dialogs;
  for (GtkWidget* host : children_of(window)) {
    if (!is_a(host, "AdwDialogHost")) continue;
    for (GtkWidget* child : children_of(host)) {
      if (is_embedded_dialog(child) && gtk_widget_get_mapped(child)) dialogs.push_back(child);
    }
  }
  return dialogs;
}

bool is_embedded_dialog(GtkWidget* widget) {
  return g_type_is_a(G_OBJECT_TYPE(widget), dialog_type) &&
         is_a(gtk_widget_get_parent(widget), "AdwDialogHost");
}

GtkWidget* get_wrapped_dialog(GtkWidget* window) {
  if (!find_dialog_type()) return nullptr;
  for (GtkWidget* child : children_of(window)) {
    if (g_type_is_a(G_OBJECT_TYPE(child), dialog_type)) return child;
  }
  return nullptr;
}

Role get_dialog_role(GtkWidget* dialog) {
  return is_a(dialog, "AdwAlertDialog") ? Role::message : Role::dialog;
}

}  // namespace dart::probe::gtk

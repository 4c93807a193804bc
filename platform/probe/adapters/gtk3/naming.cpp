#include "platform/probe/adapters/gtk/naming.h"

#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/widgets.h"

namespace dart::probe::gtk {
namespace {

GtkAccelKey accelerator_of(GtkAccelLabel* label) {
  GtkAccelKey key{};
  gtk_accel_label_get_accel(label, &key.accel_key, &key.accel_mods);
  GtkWidget* item = gtk_accel_label_get_accel_widget(label);
  if (key.accel_key != 0 || item == nullptr) return key;
  for (GClosure* closure : take<GClosure>(gtk_widget_list_accel_closures(item))) {
    const auto is_it = [](GtkAccelKey*, GClosure* other, void* wanted) -> gboolean {
      return other == wanted;
    };
    const GtkAccelKey* found =
        gtk_accel_group_find(gtk_accel_group_from_accel_closure(closure), is_it, closure);
    if (found != nullptr && found->accel_key != 0) return *found;
  }
  return key;
}

}  // namespace

std::string_view name_of(GtkWidget* widget) {
  // A tool button wraps a plain one, which is what gets listed.
  if (GTK_IS_BUTTON(widget) && GTK_IS_TOOL_BUTTON(gtk_widget_get_parent(widget)))
    widget = gtk_widget_get_parent(widget);
  const std::string_view id = view_of(gtk_buildable_get_name(GTK_BUILDABLE(widget)));
  if (!id.empty() && !id.starts_with("___")) return id;
  return name_or_action_of(widget);
}

std::string shortcut_of(GtkWidget* item) {
  GtkWidget* label = find_inside(item, [](GtkWidget* inner) { return GTK_IS_ACCEL_LABEL(inner) != 0; });
  const GtkAccelKey key = label == nullptr ? GtkAccelKey{} : accelerator_of(GTK_ACCEL_LABEL(label));
  return shortcut_text(key.accel_key, key.accel_mods);
}

}  // namespace dart::probe::gtk

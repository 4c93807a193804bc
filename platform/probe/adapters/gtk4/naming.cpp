#include "platform/probe/adapters/gtk/naming.h"

#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk4/parts.h"

namespace dart::probe::gtk {

std::string_view name_of(GtkWidget* widget) {
  const std::string_view id = view_of(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)));
  // A widget made from a template has the name of its class for an id.
  return !id.empty() && !id.starts_with("___") && g_type_from_name(id.data()) == 0
             ? id
             : name_or_action_of(widget);
}

std::string shortcut_of(GtkWidget* item) {
  const Text accelerator = text_property(item, "accel");
  guint key = 0;
  GdkModifierType modifiers{};
  if (accelerator) gtk_accelerator_parse(accelerator.get(), &key, &modifiers);
  return shortcut_text(key, modifiers);
}

}  // namespace dart::probe::gtk

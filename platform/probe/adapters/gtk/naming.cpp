#include "platform/probe/adapters/gtk/naming.h"

#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/widgets.h"
#include "platform/probe/modules.h"

namespace dart::probe::gtk {
namespace {

// Each version has its own name for it.
constexpr int alt_mask = 1 << 3;

bool has_words(GtkWidget* widget) {
  return GTK_IS_LABEL(widget) && !view_of(gtk_label_get_text(GTK_LABEL(widget))).empty();
}

std::string icon_inside(GtkWidget* widget) {
  GtkWidget* image = find_inside(widget, [](GtkWidget* inner) { return GTK_IS_IMAGE(inner) != 0; });
  return image == nullptr ? "" : std::string(view_of(text_property(image, "icon-name").get()));
}

}  // namespace

std::string_view name_or_action_of(GtkWidget* widget) {
  // A widget without a name gives that of its class.
  const char* name = gtk_widget_get_name(widget);
  if (name != G_OBJECT_TYPE_NAME(widget) && !view_of(name).starts_with("gtk-")) return view_of(name);
  if (!GTK_IS_ACTIONABLE(widget)) return {};
  auto* actionable = GTK_ACTIONABLE(widget);
  const char* action = gtk_actionable_get_action_name(actionable);
  // The choices of a radio group share one action.
  return action == nullptr || gtk_actionable_get_action_target_value(actionable) != nullptr ? "" : action;
}

std::string_view own_class_of(GtkWidget* widget) {
  const std::string_view name = G_OBJECT_TYPE_NAME(widget);
  // The name of a class lies in the library that defines it.
  const bool is_of_toolkit = name.starts_with("Gtk") || name.starts_with("gtkmm__Gtk") ||
                             name.starts_with("Hdy") || name.starts_with("Xfce") ||
                             library_of(name.data()).starts_with("libadwaita");
  return is_of_toolkit ? "" : name.substr(name.rfind('+') + 1);
}

std::string label_of(GtkWidget* widget) {
  if (widget == nullptr) return {};
  if (GtkWidget* label = find_inside(widget, has_words)) return gtk_label_get_text(GTK_LABEL(label));
  const Text tooltip = text_property(widget, "tooltip-text");
  return tooltip ? tooltip.get() : icon_inside(widget);
}

std::string caption_of(GtkWidget* field) {
  const auto labels = take<GtkWidget>(gtk_widget_list_mnemonic_labels(field));
  return labels.empty() ? "" : label_of(labels.front());
}

std::string shortcut_text(guint key, GdkModifierType modifiers) {
  if (key == 0) return {};
  std::string text;
  if ((modifiers & GDK_CONTROL_MASK) != 0) text += "Ctrl+";
  if ((modifiers & alt_mask) != 0) text += "Alt+";
  if ((modifiers & GDK_SHIFT_MASK) != 0) text += "Shift+";
  const guint upper = gdk_keyval_to_upper(key);
  return upper > ' ' && upper <= '~' ? text + static_cast<char>(upper)
                                     : text.append(view_of(gdk_keyval_name(upper)));
}

}  // namespace dart::probe::gtk

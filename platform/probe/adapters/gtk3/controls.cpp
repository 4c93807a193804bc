#include "platform/probe/adapters/gtk/naming.h"
#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/reader.h"

namespace dart::probe::gtk {
namespace {

bool has_handler(GtkWidget* widget, const char* signal) {
  const guint id = g_signal_lookup(signal, G_OBJECT_TYPE(widget));
  return id != 0 && g_signal_has_handler_pending(widget, id, 0, FALSE);
}

bool is_checked(GtkWidget* button) {
  if (GTK_IS_TOGGLE_BUTTON(button)) return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button));
  gboolean active = FALSE;
  if (GTK_IS_SWITCH(button) || GTK_IS_MODEL_BUTTON(button)) g_object_get(button, "active", &active, nullptr);
  return active != 0;
}

GtkWidget* menu_of(GtkMenuButton* button) {
  if (GtkMenu* menu = gtk_menu_button_get_popup(button)) return GTK_WIDGET(menu);
  return GTK_WIDGET(gtk_menu_button_get_popover(button));
}

}  // namespace

bool may_have_context_menu(GtkWidget* widget) {
  return !own_class_of(widget).empty() || has_handler(widget, "populate-popup") ||
         has_handler(widget, "popup-menu") || has_handler(widget, "button-press-event");
}

bool hides_its_text(GtkWidget* field) { return !gtk_entry_get_visibility(GTK_ENTRY(field)); }

void Reader::read_button(GtkWidget* button, Role role, bool shown) {
  // The window's own buttons do what the `close` verb does.
  if (gtk_widget_get_parent(button) != nullptr && role == Role::button && gtk_widget_get_realized(button) &&
      gtk_style_context_has_class(gtk_widget_get_style_context(button), "titlebutton")) {
    return;
  }
  const bool wanted = open_widget(role, button, shown);
  GtkWidget* parent = gtk_widget_get_parent(button);
  // A font button's label is the font that was chosen, and a file button's is a name from this machine.
  if (GTK_IS_FONT_BUTTON(button)) {
    listing_.set(Property::text, label_of(button));
  } else if (GTK_IS_TOOL_BUTTON(parent) && gtk_tool_button_get_label(GTK_TOOL_BUTTON(parent)) != nullptr) {
    std::string label = gtk_tool_button_get_label(GTK_TOOL_BUTTON(parent));
    std::erase(label, '_');
    listing_.set(Property::label, label);
  } else if (GTK_IS_BUTTON(button)) {
    listing_.set(Property::label, label_of(button));
  }
  if (wanted && role != Role::menu) listing_.set_flag(Property::checked, is_checked(button));
  GtkWidget* menu = wanted && role == Role::menu ? menu_of(GTK_MENU_BUTTON(button)) : nullptr;
  // What a popover holds depends on which of its pages is showing, which is known only when it is open.
  if (menu != nullptr && (GTK_IS_MENU(menu) || gtk_widget_get_mapped(menu))) read_menu_contents(menu, shown);
  listing_.close();
}

}  // namespace dart::probe::gtk

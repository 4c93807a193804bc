#include "platform/probe/adapters/gtk/naming.h"
#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/reader.h"
#include "platform/probe/adapters/gtk4/parts.h"

namespace dart::probe::gtk {
namespace {

// A check button in a group draws a radio mark.
bool is_radio(GtkWidget* button) {
  return find_inside(button, [](GtkWidget* part) {
           return view_of(gtk_widget_get_css_name(part)) == "radio";
         }) != nullptr;
}

bool is_tab(GtkWidget* button) {
  return gtk_accessible_get_accessible_role(GTK_ACCESSIBLE(button)) == GTK_ACCESSIBLE_ROLE_TAB;
}

}  // namespace

void Reader::read_button(GtkWidget* button, Role role, bool shown) {
  const bool has_state = role == Role::toggle || role == Role::checkbox;
  if (role == Role::checkbox && is_radio(button)) role = Role::radio;
  if (is_tab(button)) role = Role::tab;
  const bool wanted = open_widget(role, button, shown);
  // What these show is the value that was chosen.
  const bool shows_value = GTK_IS_FONT_BUTTON(button) || GTK_IS_SCALE_BUTTON(button);
  if (!GTK_IS_SWITCH(button)) listing_.set(shows_value ? Property::text : Property::label, label_of(button));
  if (wanted && has_state) {
    listing_.set_flag(role == Role::tab ? Property::selected : Property::checked,
                      property_of<gboolean>(button, "active"));
  }
  GtkWidget* menu = wanted && role == Role::menu ? popover_of(button) : nullptr;
  // Applications often fill other popovers as they open.
  if (menu != nullptr && (GTK_IS_POPOVER_MENU(menu) || gtk_widget_get_mapped(menu)))
    read_menu_contents(menu, shown);
  listing_.close();
}

}  // namespace dart::probe::gtk

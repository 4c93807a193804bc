#include "platform/probe/adapters/gtk/widgets.h"

#include <gdk/x11/gdkx.h>

#include <array>

#include "platform/probe/adapters/gtk/area.h"
#include "platform/probe/adapters/gtk/naming.h"
#include "platform/probe/adapters/gtk4/parts.h"

namespace dart::probe::gtk {
namespace {

constexpr auto version_roles = std::to_array<ByClass>({
    {"GtkInspectorWindow", Role::print_dialog},
    {"AdwMessageDialog", Role::message},
    {"GtkAboutDialog", Role::dialog},
    {"GtkWindowControls", {}},
    {"GtkTooltipWindow", {}},
    {"GtkModelButton", Role::menu_item},
    {"GtkPopoverMenuBarItem", Role::menu},
    {"GtkScaleButton", Role::menu},
    {"GtkColorButton", Role::button},
    {"GtkFontButton", Role::button},
    {"GtkDropDown", Role::combo},
    {"AdwComboRow", Role::combo},
    {"GtkSearchEntry", Role::field},
    {"GtkPasswordEntry", Role::field},
    {"GtkText", Role::field},
    {"GtkListBase", Role::list},
    {"GtkColumnView", Role::list},
    {"AdwPreferencesGroup", Role::group},
});

}  // namespace

std::optional<Role> role_of(GtkWidget* widget) {
  const ByClass* known = look_up(version_roles, widget);
  if (known == nullptr) {
    if (gtk_widget_get_first_child(widget) != nullptr) return Role::panel;
    return own_class_of(widget).empty() ? std::nullopt : std::optional(Role::canvas);
  }
  // GTK 4 has no need of a class for dialogs.
  if (known->role == Role::window && gtk_window_get_modal(GTK_WINDOW(widget))) return Role::dialog;
  // A popover that does not take the input is one more part of its window.
  if (known->role == Role::popup && !gtk_popover_get_autohide(GTK_POPOVER(widget))) return Role::panel;
  return known->role;
}

std::vector<GtkWidget*> children_of(GtkWidget* widget) {
  std::vector<GtkWidget*> children;
  for (GtkWidget* child = gtk_widget_get_first_child(widget); child != nullptr;
       child = gtk_widget_get_next_sibling(child)) {
    children.push_back(child);
  }
  return children;
}

bool is_shown_in_parent(GtkWidget* widget) {
  return gtk_widget_get_visible(widget) && gtk_widget_get_child_visible(widget);
}

bool is_real_window(GtkWidget* /*toplevel*/) { return true; }

std::uint32_t x_id_of(GtkWidget* window) {
  GdkSurface* surface = gtk_native_get_surface(GTK_NATIVE(window));
  return surface != nullptr && GDK_IS_X11_SURFACE(surface) ? gdk_x11_surface_get_xid(surface) : 0;
}

// The toolkit's own widgets have gestures too, but none for the right button alone.
bool may_have_context_menu(GtkWidget* widget) {
  if (!own_class_of(widget).empty()) return true;
  if (GTK_IS_TEXT_VIEW(widget)) return gtk_text_view_get_extra_menu(GTK_TEXT_VIEW(widget)) != nullptr;
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (guint index = 0; index < g_list_model_get_n_items(controllers); ++index) {
    g_autoptr(GObject) controller = g_list_model_get_object(controllers, index);
    if (GTK_IS_GESTURE_SINGLE(controller) && property_of<guint>(controller, "button") == GDK_BUTTON_SECONDARY)
      return true;
  }
  return false;
}

bool hides_its_text(GtkWidget* field) {
  return !gtk_text_get_visibility(GTK_TEXT(part_of(field, "GtkText")));
}

GdkRectangle box_in_window(GtkWidget* widget) {
  return seen_from(GTK_WIDGET(gtk_widget_get_native(widget)), {widget, bounds_of(widget)});
}

GdkRGBA colour_of(GtkWidget* widget) {
  GdkRGBA colour{};
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
  return colour;
}

void set_clipboard(const char* text) {
  gdk_clipboard_set_text(gdk_display_get_clipboard(gdk_display_get_default()), text);
}

void select_file(GtkFileChooser* chooser, const char* path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  gtk_file_chooser_set_file(chooser, file, nullptr);
}

}  // namespace dart::probe::gtk

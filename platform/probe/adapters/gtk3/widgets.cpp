#include "platform/probe/adapters/gtk/widgets.h"

#include <gdk/gdkx.h>

#include <array>

#include "platform/probe/adapters/gtk/naming.h"

namespace dart::probe::gtk {
namespace {

constexpr auto version_roles = std::to_array<ByClass>({
    {"GtkFontSelectionDialog", Role::font_dialog},
    {"GtkColorSelectionDialog", Role::colour_dialog},
    {"GtkSeparatorMenuItem", {}},
    {"GtkTearoffMenuItem", {}},
    {"GtkMenuItem", Role::menu_item},
    {"GtkFileChooserButton", Role::button},
    {"GtkRadioButton", Role::radio},
    {"GtkToolbar", Role::toolbar},
    {"GtkContainer", Role::panel},
    {"GtkMisc", {}},
});

}  // namespace

std::optional<Role> role_of(GtkWidget* widget) {
  if (const ByClass* known = look_up(version_roles, widget)) return known->role;
  return own_class_of(widget).empty() ? std::nullopt : std::optional(Role::canvas);
}

std::vector<GtkWidget*> children_of(GtkWidget* widget) {
  std::vector<GtkWidget*> children;
  const auto add = [](GtkWidget* child, void* list) {
    static_cast<std::vector<GtkWidget*>*>(list)->push_back(child);
  };
  if (GTK_IS_CONTAINER(widget)) gtk_container_forall(GTK_CONTAINER(widget), add, &children);
  return children;
}

bool is_shown_in_parent(GtkWidget* widget) {
  if (!gtk_widget_get_visible(widget)) return false;
  // A button that the toolbar has no room for is hidden, but is still there.
  return gtk_widget_get_child_visible(widget) || GTK_IS_TOOL_ITEM(widget);
}

bool is_real_window(GtkWidget* toplevel) {
  return gtk_window_get_window_type(GTK_WINDOW(toplevel)) == GTK_WINDOW_TOPLEVEL &&
         gtk_window_get_type_hint(GTK_WINDOW(toplevel)) != GDK_WINDOW_TYPE_HINT_SPLASHSCREEN &&
         !GTK_IS_OFFSCREEN_WINDOW(toplevel);
}

std::uint32_t x_id_of(GtkWidget* window) {
  GdkWindow* surface = gtk_widget_get_window(window);
  return surface != nullptr && GDK_IS_X11_WINDOW(surface) ? gdk_x11_window_get_xid(surface) : 0;
}

GdkRectangle box_in_window(GtkWidget* widget) {
  GtkAllocation box{};
  gtk_widget_get_allocation(widget, &box);
  gtk_widget_translate_coordinates(widget, gtk_widget_get_toplevel(widget), 0, 0, &box.x, &box.y);
  return box;
}

GdkRGBA colour_of(GtkWidget* widget) {
  GdkRGBA colour{};
  GtkStyleContext* style = gtk_widget_get_style_context(widget);
  gtk_style_context_get_color(style, gtk_style_context_get_state(style), &colour);
  return colour;
}

void set_clipboard(const char* text) {
  gtk_clipboard_set_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), text, -1);
}

void select_file(GtkFileChooser* chooser, const char* path) { gtk_file_chooser_set_filename(chooser, path); }

}  // namespace dart::probe::gtk

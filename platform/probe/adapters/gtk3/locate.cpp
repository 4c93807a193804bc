#include <gdk/gdkx.h>

#include "platform/probe/adapters/gtk/area.h"
#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/press_check.h"

namespace dart::probe::gtk {
namespace {

// Returns whether the container had to change to show the area.
bool reveal(GtkWidget* container, const Area& area) {
  const GdkRectangle inner = seen_from(container, area);
  const GdkRectangle outer = bounds_of(container);
  if (GTK_IS_VIEWPORT(container)) return scroll_to(container, inner);
  if (GTK_IS_MENU(container) && (inner.y < 0 || inner.y + inner.height > outer.height) &&
      gtk_menu_shell_get_selected_item(GTK_MENU_SHELL(container)) != area.widget) {
    gtk_menu_shell_select_item(GTK_MENU_SHELL(container), area.widget);
    return true;
  }
  // A toolbar that is too narrow moves buttons into a menu, as other widgets. Widening it brings them back.
  if (GTK_IS_TOOLBAR(container) && !gtk_widget_get_mapped(area.widget)) {
    GtkWidget* window = gtk_widget_get_toplevel(container);
    GtkRequisition natural{};
    gtk_widget_get_preferred_size(container, nullptr, &natural);
    const GdkRectangle size = bounds_of(window);
    gtk_window_resize(GTK_WINDOW(window), size.width + std::max(natural.width - outer.width, 0) + 1,
                      size.height + std::max(natural.height - outer.height, 0));
    return true;
  }
  return false;
}

}  // namespace

GdkRectangle bounds_of(GtkWidget* widget) {
  return {0, 0, gtk_widget_get_allocated_width(widget), gtk_widget_get_allocated_height(widget)};
}

GdkRectangle seen_from(GtkWidget* outer, const Area& area) {
  GdkRectangle rectangle = area.rectangle;
  gtk_widget_translate_coordinates(area.widget, outer, rectangle.x, rectangle.y, &rectangle.x, &rectangle.y);
  return rectangle;
}

Area whole(GtkWidget* widget) {
  if (widget == nullptr) return {};
  if (GTK_IS_EXPANDER(widget) && gtk_expander_get_label_widget(GTK_EXPANDER(widget)) != nullptr) {
    return whole(gtk_expander_get_label_widget(GTK_EXPANDER(widget)));
  }
  GdkRectangle bounds = bounds_of(widget);
  // The middle of an editable one is its text field.
  if (GTK_IS_COMBO_BOX(widget)) bounds = {bounds.width - 24, 0, 20, bounds.height};
  return {widget, bounds};
}

Area option_of(GtkWidget* combo, int index) {
  GtkWidget* menu = open_menu_of(combo);
  if (menu == nullptr) return {};
  const auto items = take<GtkWidget>(gtk_container_get_children(GTK_CONTAINER(menu)));
  return index < std::ssize(items) ? whole(items[index]) : Area{};
}

GtkWidget* open_menu_of(GtkWidget* combo) {
  for (const GList* link = gtk_menu_get_for_attach_widget(combo); link != nullptr; link = link->next) {
    if (gtk_widget_get_mapped(GTK_WIDGET(link->data))) return GTK_WIDGET(link->data);
  }
  return nullptr;
}

protocol::Place locate(const Target& target) {
  const Area area = area_of(target);
  if (area.moving || area.widget == nullptr) return {.moving = area.moving};
  GtkWidget* window = gtk_widget_get_toplevel(area.widget);
  GdkRectangle visible = seen_from(window, area);
  for (GtkWidget* outer = area.widget; outer != nullptr; outer = gtk_widget_get_parent(outer)) {
    if (outer != area.widget && reveal(outer, area)) return {.moving = true};
    const GdkRectangle bounds = seen_from(window, {outer, bounds_of(outer)});
    gdk_rectangle_intersect(&visible, &bounds, &visible);
  }
  if (!gtk_widget_get_mapped(area.widget) || visible.width <= 0 || visible.height <= 0) return {};
  expect_press_at(area.widget);
  return protocol::Place{static_cast<std::uint32_t>(gdk_x11_window_get_xid(gtk_widget_get_window(window))),
                         visible.x, visible.y, visible.width, visible.height}
      .scale_by(gtk_widget_get_scale_factor(window));
}

}  // namespace dart::probe::gtk

#include <algorithm>

#include "platform/probe/adapters/gtk/area.h"
#include "platform/probe/adapters/gtk/press_check.h"
#include "platform/probe/adapters/gtk4/parts.h"

namespace dart::probe::gtk {
namespace {

// A list view places only the rows that are in sight.
bool scroll_to_row(GtkWidget* view, GtkWidget* row) {
  const GdkRectangle box = seen_from(view, {row, bounds_of(row)});
  const int middle = box.y + box.height / 2;
  if (gtk_widget_get_child_visible(row) && middle >= 0 && middle < gtk_widget_get_height(view)) return false;
  const std::vector<GtkWidget*> rows = rows_of(view);
  const auto position = static_cast<guint>(std::ranges::find(rows, row) - rows.begin());
  return gtk_widget_activate_action(view, "list.scroll-to-item", "u", position);
}

// Returns whether the container had to change to show the area, which is in its `child`.
bool reveal(GtkWidget* container, GtkWidget* child, const Area& area) {
  if (!gtk_widget_get_mapped(container)) return false;
  if (GTK_IS_VIEWPORT(container)) return scroll_to(container, seen_from(container, area));
  return is_a(container, "GtkListBase") && scroll_to_row(container, child);
}

}  // namespace

GdkRectangle bounds_of(GtkWidget* widget) {
  graphene_rect_t box{};
  if (!gtk_widget_compute_bounds(widget, widget, &box)) return {};
  return {static_cast<int>(box.origin.x), static_cast<int>(box.origin.y), static_cast<int>(box.size.width),
          static_cast<int>(box.size.height)};
}

GdkRectangle seen_from(GtkWidget* outer, const Area& area) {
  double x = 0;
  double y = 0;
  gtk_widget_translate_coordinates(area.widget, outer, area.rectangle.x, area.rectangle.y, &x, &y);
  return {static_cast<int>(x), static_cast<int>(y), area.rectangle.width, area.rectangle.height};
}

Area whole(GtkWidget* widget) {
  if (widget == nullptr) return {};
  if (GTK_IS_EXPANDER(widget) && gtk_expander_get_label_widget(GTK_EXPANDER(widget)) != nullptr) {
    widget = gtk_expander_get_label_widget(GTK_EXPANDER(widget));
  }
  // The middle of an editable one is its text field.
  if (GTK_IS_COMBO_BOX(widget)) widget = part_of(widget, "GtkToggleButton");
  return {widget, bounds_of(widget)};
}

Area option_of(GtkWidget* combo, int index) {
  GtkWidget* menu = open_menu_of(combo);
  if (menu == nullptr) return {};
  // A combo box wraps each of its options around a cell view.
  GtkWidget* cell = GTK_IS_COMBO_BOX(combo) ? part_of(menu, "GtkCellView") : nullptr;
  const auto options = cell != nullptr ? children_of(gtk_widget_get_ancestor(cell, GTK_TYPE_BOX))
                                       : rows_of(option_list_of(combo));
  return index < std::ssize(options) ? whole(options[index]) : Area{};
}

GtkWidget* open_menu_of(GtkWidget* combo) {
  // The text field of an editable one has popovers of its own, which come first.
  GtkWidget* last = gtk_widget_get_last_child(combo);
  GtkWidget* menu = GTK_IS_POPOVER(last) ? last : popover_of(combo);
  return menu != nullptr && gtk_widget_get_mapped(menu) ? menu : nullptr;
}

protocol::Place locate(const Target& target) {
  const Area area = area_of(target);
  if (area.moving || area.widget == nullptr) return {.moving = area.moving};
  GtkNative* native = gtk_widget_get_native(area.widget);
  if (native == nullptr) return {};
  auto* window = GTK_WIDGET(native);
  GdkRectangle visible = seen_from(window, area);
  for (GtkWidget* inner = area.widget; inner != window; inner = gtk_widget_get_parent(inner)) {
    GtkWidget* outer = gtk_widget_get_parent(inner);
    if (reveal(outer, inner, area)) return {.moving = true};
    const GdkRectangle bounds = seen_from(window, {outer, bounds_of(outer)});
    if (outer == window || gtk_widget_get_overflow(outer) == GTK_OVERFLOW_HIDDEN)
      gdk_rectangle_intersect(&visible, &bounds, &visible);
  }
  if (!gtk_widget_get_mapped(area.widget) || visible.width <= 0 || visible.height <= 0) return {};
  double x = 0;
  double y = 0;
  gtk_native_get_surface_transform(native, &x, &y);
  expect_press_at(area.widget);
  return protocol::Place{x_id_of(window), visible.x + static_cast<int>(x), visible.y + static_cast<int>(y),
                         visible.width, visible.height}
      .scale_by(gtk_widget_get_scale_factor(window));
}

}  // namespace dart::probe::gtk

#include "platform/probe/adapters/gtk4/parts.h"

namespace dart::probe::gtk {

GtkWidget* widget_property(void* object, const char* name) {
  auto* widget = property_of<GtkWidget*>(object, name);
  if (widget != nullptr) g_object_unref(widget);
  return widget;
}

GtkWidget* part_of(GtkWidget* widget, const char* class_name) {
  return widget == nullptr ? nullptr
                           : find_inside(widget, [&](GtkWidget* inner) { return is_a(inner, class_name); });
}

GtkWidget* popover_of(GtkWidget* widget) {
  for (GtkWidget* child : children_of(widget)) {
    if (GtkWidget* popover = GTK_IS_POPOVER(child) ? child : popover_of(child)) return popover;
  }
  return nullptr;
}

GtkWidget* option_list_of(GtkWidget* combo) { return part_of(popover_of(combo), "GtkListView"); }

std::vector<GtkWidget*> rows_of(GtkWidget* view) {
  std::vector<GtkWidget*> rows = view == nullptr ? std::vector<GtkWidget*>() : children_of(view);
  std::erase_if(rows, [](GtkWidget* child) {
    return GTK_IS_POPOVER(child) || is_a(child, "GtkGizmo") || is_a(child, "GtkListHeaderWidget");
  });
  return rows;
}

}  // namespace dart::probe::gtk

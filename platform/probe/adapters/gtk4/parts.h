#pragma once

#include <vector>

#include "platform/probe/adapters/gtk/widgets.h"

namespace dart::probe::gtk {

// The parts that GTK 4 and libadwaita build their widgets from. Most of their classes have no header.

template <typename Value>
Value property_of(void* object, const char* name) {
  Value value{};
  g_object_get(object, name, &value, nullptr);
  return value;
}

// For an object that its owner keeps alive.
GtkWidget* widget_property(void* object, const char* name);

GtkWidget* part_of(GtkWidget* widget, const char* class_name);
GtkWidget* popover_of(GtkWidget* widget);

// The list in the popover of a drop-down or a combo row.
GtkWidget* option_list_of(GtkWidget* combo);

// The rows for which a list view or a grid view has made widgets: all of a short list.
std::vector<GtkWidget*> rows_of(GtkWidget* view);

}  // namespace dart::probe::gtk

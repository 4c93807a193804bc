#pragma once

#include "platform/probe/adapters/gtk/target.h"

namespace dart::probe::gtk {

// A rectangle in the coordinates of a widget.
struct Area {
  GtkWidget* widget = nullptr;
  GdkRectangle rectangle{};
  bool moving = false;
};

Area area_of(const Target& target);

// Scrolls a viewport to a rectangle in its own coordinates. Returns whether it moved.
bool scroll_to(GtkWidget* viewport, const GdkRectangle& inner);

// Each version of GTK defines the rest.
GdkRectangle bounds_of(GtkWidget* widget);
GdkRectangle seen_from(GtkWidget* outer, const Area& area);
Area option_of(GtkWidget* combo, int index);
Area whole(GtkWidget* widget);

}  // namespace dart::probe::gtk

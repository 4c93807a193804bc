#include "platform/probe/adapters/gtk/painting.h"

#include "platform/probe/adapters/gtk/own_drawing.h"
#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/modules.h"

namespace dart::probe::gtk {
namespace {

guint draw_signal = 0;

bool has_own_class_drawing(GtkWidget* widget) {
  return is_own_function(reinterpret_cast<const void*>(GTK_WIDGET_GET_CLASS(widget)->draw)) ||
         has_own_cells(widget) ||
         (GTK_IS_TEXT_VIEW(widget) &&
          is_own_function(reinterpret_cast<const void*>(GTK_TEXT_VIEW_GET_CLASS(widget)->draw_layer)));
}

struct Search {
  GtkWidget* window;
  GdkRectangle stale;
  bool found = false;
};

void look_for_own_drawing(GtkWidget* widget, void* data) {
  auto& search = *static_cast<Search*>(data);
  if (search.found || !gtk_widget_get_mapped(widget)) return;
  if (has_own_class_drawing(widget) || g_signal_has_handler_pending(widget, draw_signal, 0, FALSE)) {
    GdkRectangle box{0, 0, gtk_widget_get_allocated_width(widget), gtk_widget_get_allocated_height(widget)};
    gtk_widget_translate_coordinates(widget, search.window, 0, 0, &box.x, &box.y);
    search.found = gdk_rectangle_intersect(&box, &search.stale, nullptr);
  }
  if (GTK_IS_CONTAINER(widget)) gtk_container_forall(GTK_CONTAINER(widget), look_for_own_drawing, data);
}

// Returning true stops the drawing.
gboolean on_draw(GtkWidget* window, cairo_t* canvas, void* /*unused*/) {
  Search search{window, {}, has_own_class_drawing(window)};
  gdk_cairo_get_clip_rectangle(canvas, &search.stale);
  gtk_container_forall(GTK_CONTAINER(window), look_for_own_drawing, &search);
  return search.found ? FALSE : TRUE;
}

void watch(GtkWidget* widget) {
  if (GTK_IS_WINDOW(widget) && !GTK_IS_OFFSCREEN_WINDOW(widget) &&
      !g_signal_has_handler_pending(widget, draw_signal, 0, FALSE)) {
    g_signal_connect(widget, "draw", G_CALLBACK(on_draw), nullptr);
  }
}

}  // namespace

void skip_toolkit_painting() {
  draw_signal = g_signal_lookup("draw", GTK_TYPE_WIDGET);
  for (GtkWidget* window : take<GtkWidget>(gtk_window_list_toplevels())) watch(window);
  const auto on_map = [](GSignalInvocationHint*, guint, const GValue* arguments, void*) -> gboolean {
    watch(static_cast<GtkWidget*>(g_value_get_object(arguments)));
    return TRUE;
  };
  g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_map, nullptr, nullptr);
}

}  // namespace dart::probe::gtk

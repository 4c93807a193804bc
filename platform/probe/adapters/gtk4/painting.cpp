#include "platform/probe/adapters/gtk/painting.h"

#include "platform/probe/adapters/gtk/own_drawing.h"
#include "platform/probe/adapters/gtk/widgets.h"
#include "platform/probe/modules.h"

namespace dart::probe::gtk {
namespace {

guint render_signal = 0;

bool has_own_paintable(GtkWidget* widget) {
  GdkPaintable* paintable = GTK_IS_PICTURE(widget) ? gtk_picture_get_paintable(GTK_PICTURE(widget))
                            : GTK_IS_IMAGE(widget) ? gtk_image_get_paintable(GTK_IMAGE(widget))
                                                   : nullptr;
  return paintable != nullptr &&
         is_own_function(reinterpret_cast<const void*>(GDK_PAINTABLE_GET_IFACE(paintable)->snapshot));
}

bool draws_itself(GtkWidget* widget) {
  return gtk_widget_get_mapped(widget) &&
         (GTK_IS_DRAWING_AREA(widget) ||
          is_own_function(reinterpret_cast<const void*>(GTK_WIDGET_GET_CLASS(widget)->snapshot)) ||
          has_own_cells(widget) || has_own_paintable(widget));
}

// A hook runs before the handler with which the window draws, and so can block it.
gboolean on_render(GSignalInvocationHint* /*hint*/, guint /*count*/, const GValue* arguments,
                   void* /*unused*/) {
  static const GQuark blocked = g_quark_from_static_string("dart-ci-blocked");
  auto* surface = static_cast<GObject*>(g_value_get_object(arguments));
  auto* window = GTK_WIDGET(gtk_native_get_for_surface(GDK_SURFACE(surface)));
  if (window == nullptr) return TRUE;
  const bool skip = find_inside(window, draws_itself) == nullptr;
  if (skip == (g_object_get_qdata(surface, blocked) != nullptr)) return TRUE;
  g_object_set_qdata(surface, blocked, skip ? surface : nullptr);
  const auto change = skip ? g_signal_handlers_block_matched : g_signal_handlers_unblock_matched;
  change(surface, static_cast<GSignalMatchType>(G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA), render_signal, 0,
         nullptr, nullptr, window);
  return TRUE;
}

// A window that was not drawn takes its request for pending, and makes no other.
gboolean on_map(GSignalInvocationHint* /*hint*/, guint /*count*/, const GValue* arguments, void* /*unused*/) {
  auto* widget = static_cast<GtkWidget*>(g_value_get_object(arguments));
  if (draws_itself(widget)) gdk_surface_queue_render(gtk_native_get_surface(gtk_widget_get_native(widget)));
  return TRUE;
}

}  // namespace

void skip_toolkit_painting() {
  render_signal = g_signal_lookup("render", GDK_TYPE_SURFACE);
  g_signal_add_emission_hook(render_signal, 0, on_render, nullptr, nullptr);
  g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, on_map, nullptr, nullptr);
}

}  // namespace dart::probe::gtk

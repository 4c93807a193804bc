#include "platform/probe/adapters/gtk/press_check.h"

#include <utility>

namespace dart::probe::gtk {
namespace {

constinit GtkWidget* press_target = nullptr;  // a weak pointer
constinit bool has_missed_press = false;

// The receiver may be a part of the target, or a container that takes its input. A button takes its own.
void check_receiver(GtkWidget* receiver) {
  if (press_target == nullptr || receiver == nullptr) return;
  GtkWidget* popover = gtk_widget_get_ancestor(press_target, GTK_TYPE_POPOVER);
  const bool is_container = !GTK_IS_BUTTON(press_target) && gtk_widget_is_ancestor(press_target, receiver) &&
                            gtk_widget_get_ancestor(receiver, GTK_TYPE_POPOVER) == popover;
  has_missed_press =
      receiver != press_target && !gtk_widget_is_ancestor(receiver, press_target) && !is_container;
  g_clear_weak_pointer(&press_target);
}

// Returns true to stay installed.
gboolean on_event(GSignalInvocationHint* /*hint*/, guint /*count*/, const GValue* arguments,
                  void* /*unused*/) {
  if (press_target == nullptr) return TRUE;
#if GTK_MAJOR_VERSION == 3
  auto* event = static_cast<GdkEvent*>(g_value_get_boxed(&arguments[1]));
  if (event->type == GDK_BUTTON_PRESS) check_receiver(gtk_get_event_widget(event));
#else
  auto* event = static_cast<GdkEvent*>(g_value_peek_pointer(&arguments[1]));
  GtkNative* native = gtk_widget_get_native(press_target);
  if (gdk_event_get_event_type(event) != GDK_BUTTON_PRESS || native == nullptr ||
      gdk_event_get_surface(event) != gtk_native_get_surface(native))
    return TRUE;
  double x = 0;
  double y = 0;
  double offset_x = 0;
  double offset_y = 0;
  gdk_event_get_position(event, &x, &y);
  gtk_native_get_surface_transform(native, &offset_x, &offset_y);
  check_receiver(gtk_widget_pick(GTK_WIDGET(native), x - offset_x, y - offset_y, GTK_PICK_DEFAULT));
#endif
  return TRUE;
}

}  // namespace

void expect_press_at(GtkWidget* widget) {
#if GTK_MAJOR_VERSION == 3
  const GType emitter = GTK_TYPE_WIDGET;
  // A press outside a menu only closes that.
  GtkWidget* grab = gtk_grab_get_current();
  if (grab != nullptr && GTK_IS_MENU_SHELL(grab)) widget = nullptr;
#else
  const GType emitter = GDK_TYPE_SURFACE;
#endif
  [[maybe_unused]] static const gulong hook =
      g_signal_add_emission_hook(g_signal_lookup("event", emitter), 0, on_event, nullptr, nullptr);
  g_set_weak_pointer(&press_target, widget);
}

bool take_missed_press() {
  g_clear_weak_pointer(&press_target);
  return std::exchange(has_missed_press, false);
}

}  // namespace dart::probe::gtk

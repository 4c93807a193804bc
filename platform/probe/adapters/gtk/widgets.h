#pragma once

#include <gtk/gtk.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/gui/vocabulary.h"

namespace dart::probe::gtk {

struct ByClass {
  const char* name;
  std::optional<Role> role;  // none for what is not listed
};

// By name, so that no class is loaded just to be asked about.
inline bool is_a(void* object, const char* class_name) {
  return g_type_is_a(G_OBJECT_TYPE(object), g_type_from_name(class_name));
}

// The row of the widget's nearest class, among one version's and those that both share; or null.
const ByClass* look_up(std::span<const ByClass> version_roles, GtkWidget* widget);

// Each version of GTK defines the rest.
std::optional<Role> role_of(GtkWidget* widget);
// With those that the widget made itself, such as a dialog's buttons.
std::vector<GtkWidget*> children_of(GtkWidget* widget);
bool is_shown_in_parent(GtkWidget* widget);
// Whether it is a window that a user works in: no menu, tooltip or splash screen.
bool is_real_window(GtkWidget* toplevel);
std::uint32_t x_id_of(GtkWidget* window);
bool may_have_context_menu(GtkWidget* widget);
bool hides_its_text(GtkWidget* field);
GdkRectangle box_in_window(GtkWidget* widget);
GdkRGBA colour_of(GtkWidget* widget);

void set_clipboard(const char* text);
void select_file(GtkFileChooser* chooser, const char* path);

// The first widget that passes the test: this one, or one inside it.
template <typename Test>
GtkWidget* find_inside(GtkWidget* widget, Test test) {
  if (test(widget)) return widget;
  for (GtkWidget* child : children_of(widget)) {
    // A menu button's popover is not part of its face.
    if (GTK_IS_POPOVER(child)) continue;
    if (GtkWidget* found = find_inside(child, test)) return found;
  }
  return nullptr;
}

}  // namespace dart::probe::gtk

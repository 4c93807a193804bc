#include <algorithm>

#include "platform/probe/adapters/gtk/naming.h"
#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/reader.h"

namespace dart::probe::gtk {

void Reader::read_popups(const std::vector<GtkWidget*>& windows) {
  for (GtkWidget* popover : std::vector(popovers_)) read_popup(popover);
  for (GtkWidget* window : windows) {
    const GdkWindowTypeHint hint = gtk_window_get_type_hint(GTK_WINDOW(window));
    const bool takes_input = hint == GDK_WINDOW_TYPE_HINT_COMBO || hint == GDK_WINDOW_TYPE_HINT_POPUP_MENU ||
                             hint == GDK_WINDOW_TYPE_HINT_DROPDOWN_MENU;
    GtkWidget* content = gtk_bin_get_child(GTK_BIN(window));
    if (takes_input && content != nullptr && gtk_widget_get_mapped(window)) read_popup(content);
  }
}

// Such as a choice of encodings.
void Reader::read_file_dialog_extras(GtkWidget* dialog) {
  if (GtkWidget* extra = gtk_file_chooser_get_extra_widget(GTK_FILE_CHOOSER(dialog)))
    read(extra, gtk_widget_get_visible(extra));
}

void Reader::read_container(GtkWidget* widget, Role role, bool shown) {
  auto* expander = role == Role::group && GTK_IS_EXPANDER(widget) ? GTK_EXPANDER(widget) : nullptr;
  GtkWidget* title = role != Role::group   ? nullptr
                     : expander != nullptr ? gtk_expander_get_label_widget(expander)
                                           : gtk_frame_get_label_widget(GTK_FRAME(widget));
  if (role == Role::group && title == nullptr) role = Role::panel;
  const bool folded = expander != nullptr && !gtk_expander_get_expanded(expander);
  const bool wanted = open_widget(expander != nullptr ? Role::toggle : role, widget, shown);
  if (title != nullptr) listing_.set(Property::label, label_of(title));
  listing_.set_flag(Property::checked, wanted && expander != nullptr && !folded);
  if (role == Role::toolbar && wanted) {
    // Its only other child is the arrow for the overflow.
    const auto items = take<GtkWidget>(gtk_container_get_children(GTK_CONTAINER(widget)));
    listing_.set_count(Property::separators, std::ranges::count_if(items, [](GtkWidget* item) {
                         return GTK_IS_SEPARATOR_TOOL_ITEM(item) && gtk_widget_get_visible(item);
                       }));
    for (GtkWidget* item : items) read(item, shown && is_shown_in_parent(item));
  } else if (wanted || role == Role::panel) {
    for (GtkWidget* child : children_of(widget)) {
      if (child != title || !GTK_IS_LABEL(child)) read(child, shown && !folded && is_shown_in_parent(child));
    }
  }
  listing_.close();
}

}  // namespace dart::probe::gtk

#include "platform/probe/adapters/gtk/naming.h"
#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/reader.h"
#include "platform/probe/adapters/gtk4/parts.h"

namespace dart::probe::gtk {
namespace {

void add_open_popovers(GtkWidget* widget, std::vector<GtkWidget*>& popovers) {
  if (!gtk_widget_get_mapped(widget)) return;
  if (GTK_IS_POPOVER(widget) && role_of(widget) == Role::popup) popovers.push_back(widget);
  for (GtkWidget* child : children_of(widget)) add_open_popovers(child, popovers);
}

std::string title_of(GtkWidget* group) {
  if (GTK_IS_FRAME(group) || GTK_IS_EXPANDER(group)) return label_of(widget_property(group, "label-widget"));
  return std::string(view_of(text_property(group, "title").get()));
}

}  // namespace

// Any widget may have a popover, even one whose parts are not listed.
void Reader::read_popups(const std::vector<GtkWidget*>& windows) {
  popovers_.clear();
  for (GtkWidget* window : windows) add_open_popovers(window, popovers_);
  for (GtkWidget* popover : std::vector(popovers_)) read_popup(popover);
}

// GTK 4 lets an application put no widgets there.
void Reader::read_file_dialog_extras(GtkWidget* /*dialog*/) {}

void Reader::read_container(GtkWidget* widget, Role role, bool shown) {
  const std::string title = role == Role::group ? title_of(widget) : "";
  auto* expander = GTK_IS_EXPANDER(widget) ? GTK_EXPANDER(widget) : nullptr;
  role = expander != nullptr ? Role::toggle : title.empty() ? Role::panel : role;
  const bool wanted = open_widget(role, widget, shown);
  listing_.set(Property::label, title);
  if (wanted && expander != nullptr) {
    const bool is_expanded = gtk_expander_get_expanded(expander);
    listing_.set_flag(Property::checked, is_expanded);
    if (GtkWidget* content = gtk_expander_get_child(expander)) read(content, shown && is_expanded);
  } else if (GTK_IS_STACK(widget) || is_a(widget, "AdwViewStack")) {
    read_pages(widget, shown);
  } else if (wanted || role == Role::panel) {
    read_children(widget, shown);
  }
  listing_.close();
}

// A page that has a title is a place that the user knows. Its switcher is elsewhere in the tree.
void Reader::read_pages(GtkWidget* stack, bool shown) {
  g_autoptr(GListModel) pages = property_of<GListModel*>(stack, "pages");
  for (guint index = 0; index < g_list_model_get_n_items(pages); ++index) {
    g_autoptr(GObject) page = g_list_model_get_object(pages, index);
    GtkWidget* content = widget_property(page, "child");
    const bool is_current = shown && is_shown_in_parent(content);
    const Text title = text_property(page, "title");
    if (!title) {
      read(content, is_current);
      continue;
    }
    const Text name = text_property(page, "name");
    open(Role::group, {content}, name ? name.get() : std::string(title.get()) + " page", {is_current});
    listing_.set(Property::label, title.get());
    if (is_current || options_.hidden) read(content, is_current);
    listing_.close();
  }
}

}  // namespace dart::probe::gtk

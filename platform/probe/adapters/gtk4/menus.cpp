#include "platform/probe/adapters/gtk/naming.h"
#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/reader.h"
#include "platform/probe/adapters/gtk4/parts.h"

namespace dart::probe::gtk {
namespace {

// A popover menu is a stack of pages. A submenu's page starts with a title, which leads back to its parent.
bool is_title(GtkWidget* widget) {
  constexpr int title_role = 3;
  return is_a(widget, "GtkModelButton") && property_of<int>(widget, "role") == title_role;
}

GtkWidget* page_named_by(GtkWidget* item) {
  const Text name = text_property(item, "menu-name");
  GtkWidget* stack = name ? gtk_widget_get_ancestor(item, GTK_TYPE_STACK) : nullptr;
  return stack == nullptr ? nullptr : gtk_stack_get_child_by_name(GTK_STACK(stack), name.get());
}

// Pages are named by their labels, so the name alone could lead in a circle.
GtkWidget* submenu_of(GtkWidget* item) {
  if (GtkWidget* popover = widget_property(item, "popover")) return popover;
  GtkWidget* page = page_named_by(item);
  GtkWidget* title = page == nullptr ? nullptr : find_inside(page, is_title);
  GtkWidget* parent = title == nullptr ? nullptr : page_named_by(title);
  return parent != nullptr && parent != page && gtk_widget_is_ancestor(item, parent) ? page : nullptr;
}

// A page that has given way to one of its submenus is still open.
bool is_open(GtkWidget* menu) {
  if (gtk_widget_get_mapped(menu)) return true;
  if (GTK_IS_POPOVER(menu) || !gtk_widget_get_mapped(gtk_widget_get_parent(menu))) return false;
  return nullptr != find_inside(menu, [](GtkWidget* item) {
           GtkWidget* submenu = is_a(item, "GtkModelButton") && !is_title(item) ? submenu_of(item) : nullptr;
           return submenu != nullptr && is_open(submenu);
         });
}

GtkWidget* first_page_of(GtkWidget* menu) {
  GtkWidget* stack = GTK_IS_POPOVER_MENU(menu) ? part_of(menu, "GtkStack") : nullptr;
  GtkWidget* page = stack == nullptr ? nullptr : gtk_stack_get_child_by_name(GTK_STACK(stack), "main");
  return page == nullptr ? menu : page;
}

}  // namespace

void Reader::read_menu_item(GtkWidget* item, bool shown) {
  if (is_title(item)) return;
  GtkWidget* menu = submenu_of(item);
  const bool wanted = open_widget(menu != nullptr ? Role::menu : Role::menu_item, item, shown);
  const Text text = text_property(item, "text");
  listing_.set(Property::label, view_of(text.get()).empty() ? label_of(item) : text.get());
  if (wanted && menu != nullptr) {
    read_menu_contents(menu, shown);
  } else if (wanted) {
    listing_.set_flag(Property::checked, property_of<gboolean>(item, "active"));
    listing_.set(Property::shortcut, shortcut_of(item));
  }
  listing_.close();
}

void Reader::read_menu_contents(GtkWidget* menu, bool shown) {
  listing_.set_flag(Property::open, is_open(menu));
  if (gtk_widget_get_mapped(menu)) popups_read_.push_back(menu);
  // GTK's own emoji depend on the machine.
  if (!is_a(menu, "GtkEmojiChooser")) read_children(first_page_of(menu), shown);
}

}  // namespace dart::probe::gtk

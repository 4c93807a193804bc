#include <algorithm>

#include "platform/probe/adapters/gtk/naming.h"
#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/reader.h"

namespace dart::probe::gtk {
namespace {

// GTK makes a separator of an item that holds nothing.
bool is_separator(GtkWidget* item) { return gtk_bin_get_child(GTK_BIN(item)) == nullptr; }

}  // namespace

void Reader::read_menu_item(GtkWidget* item, bool shown) {
  if (is_separator(item)) return;
  GtkWidget* menu = gtk_menu_item_get_submenu(GTK_MENU_ITEM(item));
  const bool wanted = open_widget(menu != nullptr ? Role::menu : Role::menu_item, item, shown);
  listing_.set(Property::label, label_of(item));
  if (wanted && menu != nullptr) {
    read_menu_contents(menu, shown);
  } else if (wanted) {
    listing_.set_flag(Property::checked, GTK_IS_CHECK_MENU_ITEM(item) &&
                                             gtk_check_menu_item_get_active(GTK_CHECK_MENU_ITEM(item)));
    listing_.set(Property::shortcut, shortcut_of(item));
  }
  listing_.close();
}

void Reader::read_menu_contents(GtkWidget* menu, bool shown) {
  const bool is_open = gtk_widget_get_mapped(menu);
  listing_.set_flag(Property::open, is_open);
  if (is_open) popups_read_.push_back(menu);
  if (GTK_IS_MENU(menu)) {
    listing_.set_count(Property::separators, std::ranges::count_if(children_of(menu), [](GtkWidget* item) {
                         return GTK_IS_MENU_ITEM(item) && is_separator(item) && gtk_widget_get_visible(item);
                       }));
  }
  // GTK's own emoji depend on the machine.
  if (view_of(G_OBJECT_TYPE_NAME(menu)) != "GtkEmojiChooser") read_children(menu, shown);
}

void Reader::read_combo(GtkWidget* combo) {
  read_options(GTK_COMBO_BOX(combo));
  if (gtk_combo_box_get_has_entry(GTK_COMBO_BOX(combo))) read(gtk_bin_get_child(GTK_BIN(combo)), true);
}

void Reader::read_list(GtkWidget* list) {
  if (GTK_IS_LIST_BOX(list) || GTK_IS_FLOW_BOX(list)) {
    const auto rows = take<GtkWidget>(gtk_container_get_children(GTK_CONTAINER(list)));
    const int count = static_cast<int>(rows.size());
    listing_.set(Property::rows, std::to_string(count));
    for (int index = 0; index < count; index = next_listed_row(index, count)) {
      GtkWidget* row = rows[index];
      const bool shown = gtk_widget_get_mapped(row);
      open(Role::row, {row}, name_of(row), {shown, true});
      listing_.set_flag(Property::disabled, !gtk_widget_is_sensitive(row));
      listing_.set_flag(Property::selected, (gtk_widget_get_state_flags(row) & GTK_STATE_FLAG_SELECTED) != 0);
      read_children(row, shown);
      listing_.close();
    }
    return;
  }
  read_tree(list);
  // The editor of a cell.
  for (GtkWidget* editor : take<GtkWidget>(gtk_container_get_children(GTK_CONTAINER(list))))
    read(editor, true);
}

}  // namespace dart::probe::gtk

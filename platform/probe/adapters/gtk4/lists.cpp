#include "platform/probe/adapters/gtk/naming.h"
#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/reader.h"
#include "platform/probe/adapters/gtk4/parts.h"

namespace dart::probe::gtk {
namespace {

bool is_selected(GtkWidget* row) { return (gtk_widget_get_state_flags(row) & GTK_STATE_FLAG_SELECTED) != 0; }

bool is_inert(GtkWidget* row) {
  if (!GTK_IS_LIST_BOX_ROW(row) || gtk_list_box_row_get_activatable(GTK_LIST_BOX_ROW(row))) return false;
  return !gtk_list_box_row_get_selectable(GTK_LIST_BOX_ROW(row)) ||
         gtk_list_box_get_selection_mode(GTK_LIST_BOX(gtk_widget_get_parent(row))) == GTK_SELECTION_NONE;
}

// A row of settings is known by its title, and a row of data by its place.
std::string row_name_of(GtkWidget* row) {
  const std::string_view name = name_of(row);
  if (!name.empty() || !is_a(row, "AdwPreferencesRow")) return std::string(name);
  return std::string(view_of(text_property(row, "title").get()));
}

GtkTreeListRow* tree_row_of(GtkWidget* row) {
  GtkWidget* expander = part_of(row, "GtkTreeExpander");
  return expander == nullptr ? nullptr : gtk_tree_expander_get_list_row(GTK_TREE_EXPANDER(expander));
}

int row_count_of(GtkWidget* view) {
  g_autoptr(GListModel) model = property_of<GListModel*>(view, "model");
  return model == nullptr ? 0 : static_cast<int>(g_list_model_get_n_items(model));
}

}  // namespace

void Reader::read_combo(GtkWidget* combo) {
  if (GTK_IS_COMBO_BOX(combo)) {
    read_options(GTK_COMBO_BOX(combo));
    if (gtk_combo_box_get_has_entry(GTK_COMBO_BOX(combo)))
      read(gtk_combo_box_get_child(GTK_COMBO_BOX(combo)), true);
    return;
  }
  GtkWidget* menu = open_menu_of(combo);
  if (menu != nullptr) popups_read_.push_back(menu);
  const std::vector<GtkWidget*> options = rows_of(option_list_of(combo));
  const int count = row_count_of(combo);
  const auto selected = property_of<guint>(combo, "selected");
  if (selected < options.size()) listing_.set(Property::text, label_of(options[selected]));
  listing_.set(Property::rows, std::to_string(count));
  listing_.set_flag(Property::open, menu != nullptr);
  for (int index = 0; index < std::ssize(options); index = next_listed_row(index, count)) {
    open(Role::option, {combo, Target::Part::option, index}, {}, {});
    listing_.set(Property::label, label_of(options[index]));
    listing_.close();
  }
}

void Reader::read_list(GtkWidget* list) {
  if (GTK_IS_TREE_VIEW(list) || GTK_IS_ICON_VIEW(list)) {
    read_tree(list);
    // The editor of a cell.
    for (GtkWidget* child : children_of(list)) {
      if (GTK_IS_CELL_EDITABLE(child)) read(child, true);
    }
    return;
  }
  if (!GTK_IS_LIST_BOX(list) && !GTK_IS_FLOW_BOX(list)) return read_list_view(list);
  std::vector<GtkWidget*> rows = children_of(list);
  std::erase_if(
      rows, [](GtkWidget* child) { return !GTK_IS_LIST_BOX_ROW(child) && !GTK_IS_FLOW_BOX_CHILD(child); });
  // Every row of a sidebar leads to a page of its own.
  if (gtk_widget_get_ancestor(list, GTK_TYPE_STACK_SIDEBAR) != nullptr) {
    for (GtkWidget* row : rows) {
      open_widget(Role::tab, row, is_shown_in_parent(row));
      listing_.set(Property::label, label_of(row));
      listing_.set_flag(Property::selected, is_selected(row));
      listing_.close();
    }
    return;
  }
  const int count = static_cast<int>(rows.size());
  listing_.set(Property::rows, std::to_string(count));
  for (int index = 0; index < count; index = next_listed_row(index, count))
    read_row(rows[index], is_shown_in_parent(rows[index]));
}

void Reader::read_list_view(GtkWidget* view) {
  const int count = row_count_of(view);
  listing_.set(Property::rows, std::to_string(count));
  if (GTK_IS_COLUMN_VIEW(view)) {
    GtkWidget* first_title = part_of(view, "GtkColumnViewTitle");
    int columns = 0;
    for (GtkWidget* title = first_title; title != nullptr && columns++ < most_columns;
         title = gtk_widget_get_next_sibling(title)) {
      open(Role::header, {title}, {}, {gtk_widget_is_visible(title) != 0});
      listing_.set(Property::label, label_of(title));
      listing_.close();
    }
    view = part_of(view, "GtkListView");
  }
  const std::vector<GtkWidget*> rows = rows_of(view);
  for (int index = 0; index < std::ssize(rows); index = next_listed_row(index, count))
    read_row(rows[index], true);
}

void Reader::read_row(GtkWidget* row, bool shown) {
  const bool is_combo = role_of(row) == Role::combo;
  open(is_combo ? Role::combo : Role::row, {row}, row_name_of(row), {shown, true});
  listing_.set_flag(Property::disabled, !gtk_widget_is_sensitive(row));
  listing_.set_flag(Property::selected, is_selected(row));
  listing_.set_flag(Property::read_only, is_inert(row));
  if (GtkTreeListRow* branch = tree_row_of(row)) {
    listing_.set_flag(Property::expandable, gtk_tree_list_row_is_expandable(branch));
    listing_.set_flag(Property::expanded, gtk_tree_list_row_get_expanded(branch));
  }
  is_combo ? read_combo(row) : read_children(row, shown);
  listing_.close();
}

}  // namespace dart::probe::gtk

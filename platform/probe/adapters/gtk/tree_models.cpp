// The widgets that show a GtkTreeModel: combo boxes, tree views and icon views.
#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/adapters/gtk/reader.h"

namespace dart::probe::gtk {
namespace {

struct Cells {
  std::string text;
  bool checked = false;
};

// What the renderers of a column, a combo box or an icon view show for a row.
void add_cells(void* owner, GtkTreeModel* model, GtkTreeIter* row, Cells& cells) {
  auto* layout = GTK_CELL_LAYOUT(owner);
  if (GtkCellArea* area = gtk_cell_layout_get_area(layout))
    gtk_cell_area_apply_attributes(area, model, row, FALSE, FALSE);
  for (GtkCellRenderer* renderer : take<GtkCellRenderer>(gtk_cell_layout_get_cells(layout))) {
    if (!gtk_cell_renderer_get_visible(renderer)) continue;
    if (GTK_IS_CELL_RENDERER_TOGGLE(renderer)) {
      cells.checked |= gtk_cell_renderer_toggle_get_active(GTK_CELL_RENDERER_TOGGLE(renderer)) != 0;
    }
    if (!GTK_IS_CELL_RENDERER_TEXT(renderer)) continue;
    cells.text.append(cells.text.empty() ? "" : " | ").append(view_of(text_property(renderer, "text").get()));
  }
}

std::string option_text(GtkComboBox* combo, GtkTreeIter* row) {
  Cells cells;
  add_cells(combo, gtk_combo_box_get_model(combo), row, cells);
  return cells.text;
}

}  // namespace

void Reader::read_options(GtkComboBox* combo) {
  GtkWidget* menu = open_menu_of(GTK_WIDGET(combo));
  if (menu != nullptr) popups_read_.push_back(menu);
  GtkTreeModel* model = gtk_combo_box_get_model(combo);
  const int count = model == nullptr ? 0 : gtk_tree_model_iter_n_children(model, nullptr);
  GtkTreeIter row;
  if (gtk_combo_box_get_active_iter(combo, &row)) listing_.set(Property::text, option_text(combo, &row));
  listing_.set(Property::rows, std::to_string(count));
  listing_.set_flag(Property::open, menu != nullptr);
  for (int index = 0; index < count; index = next_listed_row(index, count)) {
    gtk_tree_model_iter_nth_child(model, &row, nullptr, index);
    const std::string text = option_text(combo, &row);
    open(Role::option, {GTK_WIDGET(combo), Target::Part::option, index}, {}, {!text.empty()});
    listing_.set(Property::label, text);
    listing_.close();
  }
}

void Reader::read_tree(GtkWidget* list) {
  auto* tree = GTK_IS_TREE_VIEW(list) ? GTK_TREE_VIEW(list) : nullptr;
  GtkTreeModel* model =
      tree != nullptr ? gtk_tree_view_get_model(tree) : gtk_icon_view_get_model(GTK_ICON_VIEW(list));
  if (model == nullptr) return;
  listing_.set(Property::rows, std::to_string(gtk_tree_model_iter_n_children(model, nullptr)));
  for (int index = 0; tree != nullptr && gtk_tree_view_get_headers_visible(tree) && index < most_columns;
       ++index) {
    GtkTreeViewColumn* column = gtk_tree_view_get_column(tree, index);
    if (column == nullptr) break;
    open(Role::header, {gtk_tree_view_column_get_button(column)}, {},
         {gtk_tree_view_column_get_visible(column) != 0});
    listing_.set(Property::label, view_of(gtk_tree_view_column_get_title(column)));
    listing_.set_flag(Property::read_only, !gtk_tree_view_column_get_clickable(column));
    listing_.close();
  }
  int rows_left = most_rows_in_tree;
  read_rows(list, model, nullptr, rows_left);
}

void Reader::read_rows(GtkWidget* view, GtkTreeModel* model, GtkTreeIter* parent, int& rows_left) {
  auto* tree = GTK_IS_TREE_VIEW(view) ? GTK_TREE_VIEW(view) : nullptr;
  const int count = gtk_tree_model_iter_n_children(model, parent);
  for (int index = 0; index < count && rows_left-- > 0; index = next_listed_row(index, count)) {
    GtkTreeIter row;
    gtk_tree_model_iter_nth_child(model, &row, parent, index);
    const TreePath path(gtk_tree_model_get_path(model, &row));
    const bool is_expanded = tree != nullptr && gtk_tree_view_row_expanded(tree, path.get());
    open(Role::row, {view, Target::Part::row, 0, Text(gtk_tree_path_to_string(path.get())).get()}, {},
         {true, true});
    read_cells(view, model, &row);
    listing_.set_flag(Property::disabled, !gtk_widget_is_sensitive(view));
    listing_.set_flag(Property::selected,
                      tree != nullptr
                          ? gtk_tree_selection_path_is_selected(gtk_tree_view_get_selection(tree), path.get())
                          : gtk_icon_view_path_is_selected(GTK_ICON_VIEW(view), path.get()));
    listing_.set_flag(Property::expandable, gtk_tree_model_iter_has_child(model, &row));
    listing_.set_flag(Property::expanded, is_expanded);
    if (is_expanded) read_rows(view, model, &row, rows_left);
    listing_.close();
  }
}

void Reader::read_cells(GtkWidget* view, GtkTreeModel* model, GtkTreeIter* row) {
  Cells cells;
  if (GTK_IS_ICON_VIEW(view)) add_cells(view, model, row, cells);
  for (int index = 0; GTK_IS_TREE_VIEW(view) && index < most_columns; ++index) {
    GtkTreeViewColumn* column = gtk_tree_view_get_column(GTK_TREE_VIEW(view), index);
    if (column != nullptr && gtk_tree_view_column_get_visible(column)) add_cells(column, model, row, cells);
  }
  listing_.set(Property::text, cells.text);
  listing_.set_flag(Property::checked, cells.checked);
}

}  // namespace dart::probe::gtk

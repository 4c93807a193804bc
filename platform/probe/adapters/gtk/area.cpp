#include "platform/probe/adapters/gtk/area.h"

#include <algorithm>

#include "platform/probe/adapters/gtk/owned.h"

namespace dart::probe::gtk {
namespace {

Area tab_of(GtkNotebook* notebook, int index) {
  GtkWidget* tab = gtk_notebook_get_tab_label(notebook, gtk_notebook_get_nth_page(notebook, index));
  if (tab == nullptr || gtk_widget_get_mapped(tab)) {
    // The far end of a tab may be its close button.
    Area area = whole(tab);
    area.rectangle.width /= 2;
    return area;
  }
  // It is scrolled out of sight, and GTK scrolls its tabs only by changing the page.
  const int current = gtk_notebook_get_current_page(notebook);
  gtk_notebook_set_current_page(notebook, index);
  return {.moving = current != index};
}

// A flat list has no expander column. A click on text only selects, while one on a check box would toggle it.
GtkTreeViewColumn* column_to_click(GtkTreeView* view) {
  if (GtkTreeViewColumn* column = gtk_tree_view_get_expander_column(view)) return column;
  const auto is_text = [](GtkCellRenderer* cell) { return GTK_IS_CELL_RENDERER_TEXT(cell) != 0; };
  for (GtkTreeViewColumn* column : take<GtkTreeViewColumn>(gtk_tree_view_get_columns(view))) {
    const auto cells = take<GtkCellRenderer>(gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(column)));
    if (gtk_tree_view_column_get_visible(column) && std::ranges::any_of(cells, is_text)) return column;
  }
  return gtk_tree_view_get_column(view, 0);
}

Area row_of(GtkWidget* widget, const std::string& row) {
  const TreePath path(gtk_tree_path_new_from_string(row.c_str()));
  Area area{widget};
  GdkRectangle& cell = area.rectangle;
  if (GTK_IS_ICON_VIEW(widget)) {
    gtk_icon_view_scroll_to_path(GTK_ICON_VIEW(widget), path.get(), FALSE, 0, 0);
    gtk_icon_view_get_cell_rect(GTK_ICON_VIEW(widget), path.get(), nullptr, &cell);
    return area;
  }
  auto* view = GTK_TREE_VIEW(widget);
  GtkTreeViewColumn* column = column_to_click(view);
  GdkRectangle visible{};
  gtk_tree_view_get_visible_rect(view, &visible);
  gtk_tree_view_get_cell_area(view, path.get(), column, &cell);
  area.moving = cell.y + cell.height / 2 < 0 || cell.y + cell.height / 2 >= visible.height;
  if (area.moving) gtk_tree_view_scroll_to_cell(view, path.get(), nullptr, FALSE, 0, 0);
  gtk_tree_view_convert_bin_window_to_widget_coords(view, cell.x, cell.y, &cell.x, &cell.y);
  return area;
}

bool scroll_by(GtkAdjustment* adjustment, int middle, int size) {
  if (middle >= 0 && middle < size) return false;
  const double before = gtk_adjustment_get_value(adjustment);
  gtk_adjustment_set_value(adjustment, before + middle - size / 2.0);
  return gtk_adjustment_get_value(adjustment) != before;
}

}  // namespace

Area area_of(const Target& target) {
  switch (target.part) {
    case Target::Part::option:
      return option_of(target.widget, target.index);
    case Target::Part::tab:
      return tab_of(GTK_NOTEBOOK(target.widget), target.index);
    case Target::Part::row:
      return row_of(target.widget, target.row);
    case Target::Part::whole:
      break;
  }
  return whole(target.widget);
}

bool scroll_to(GtkWidget* viewport, const GdkRectangle& inner) {
  auto* scrollable = GTK_SCROLLABLE(viewport);
  const GdkRectangle outer = bounds_of(viewport);
  const bool across =
      scroll_by(gtk_scrollable_get_hadjustment(scrollable), inner.x + inner.width / 2, outer.width);
  return scroll_by(gtk_scrollable_get_vadjustment(scrollable), inner.y + inner.height / 2, outer.height) ||
         across;
}

}  // namespace dart::probe::gtk

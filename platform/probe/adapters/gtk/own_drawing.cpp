#include "platform/probe/adapters/gtk/own_drawing.h"

#include <algorithm>

#include "platform/probe/adapters/gtk/owned.h"
#include "platform/probe/modules.h"

namespace dart::probe::gtk {
namespace {

bool is_own_renderer(GtkCellRenderer* renderer) {
#if GTK_MAJOR_VERSION == 3
  return is_own_function(reinterpret_cast<const void*>(GTK_CELL_RENDERER_GET_CLASS(renderer)->render));
#else
  return is_own_function(reinterpret_cast<const void*>(GTK_CELL_RENDERER_GET_CLASS(renderer)->snapshot));
#endif
}

bool has_own_renderer(void* layout) {
  return std::ranges::any_of(take<GtkCellRenderer>(gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(layout))),
                             is_own_renderer);
}

}  // namespace

bool is_own_function(const void* address) {
  if (address == nullptr) return false;
  const std::string_view library = library_of(address);
  return !library.starts_with("libgtk") && !library.starts_with("libadwaita");
}

bool has_own_cells(GtkWidget* widget) {
  if (GTK_IS_ICON_VIEW(widget) || GTK_IS_CELL_VIEW(widget)) return has_own_renderer(widget);
  if (!GTK_IS_TREE_VIEW(widget)) return false;
  GtkTreeModel* model = gtk_tree_view_get_model(GTK_TREE_VIEW(widget));
  return (model != nullptr &&
          is_own_function(reinterpret_cast<const void*>(GTK_TREE_MODEL_GET_IFACE(model)->get_value))) ||
         std::ranges::any_of(take<GtkTreeViewColumn>(gtk_tree_view_get_columns(GTK_TREE_VIEW(widget))),
                             has_own_renderer);
}

}  // namespace dart::probe::gtk

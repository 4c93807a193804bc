#pragma once

#include <gtk/gtk.h>

#include <vector>

#include "platform/probe/adapter.h"
#include "platform/probe/adapters/embedded_dialogs.h"
#include "platform/probe/adapters/gtk/target.h"
#include "platform/probe/adapters/gtk/widgets.h"

namespace dart::probe::gtk {

// Lists the application's windows once, and notes what each item stands for.
class Reader {
 public:
  Reader(Listing& listing, const protocol::ListOptions& options, std::vector<Target>& targets,
         EmbeddedDialogIds& dialog_ids)
      : listing_(listing), options_(options), targets_(targets), dialog_ids_(dialog_ids) {}

  void read_windows();

 private:
  // reader.cpp: windows and containers.
  void read_window(GtkWidget* window, GtkWidget* top_modal);
  void read_embedded_dialog(GtkWidget* dialog, std::uint32_t host_window, bool is_blocked, bool is_active);
  void read_version(GtkWidget* dialog);
  void read_popup(GtkWidget* popup);
  void read_opaque_dialog(GtkWidget* dialog, Role role);
  void read_children(GtkWidget* parent, bool shown);
  void read(GtkWidget* widget, bool shown);
  void read_notebook(GtkNotebook* notebook, bool shown);
  // controls.cpp
  void read_control(GtkWidget* widget, Role role, bool shown);
  void read_entry(GtkWidget* entry);
  void read_editor(GtkTextView* editor);
  void read_range(GtkAdjustment* range);
  // tree_models.cpp
  void read_options(GtkComboBox* combo);
  void read_tree(GtkWidget* list);
  void read_rows(GtkWidget* view, GtkTreeModel* model, GtkTreeIter* parent, int& rows_left);
  void read_cells(GtkWidget* view, GtkTreeModel* model, GtkTreeIter* row);
  // Each version of GTK defines these.
  void read_popups(const std::vector<GtkWidget*>& windows);
  void read_file_dialog_extras(GtkWidget* dialog);
  void read_container(GtkWidget* widget, Role role, bool shown);
  void read_button(GtkWidget* button, Role role, bool shown);
  void read_menu_item(GtkWidget* item, bool shown);
  void read_menu_contents(GtkWidget* menu, bool shown);
  void read_combo(GtkWidget* combo);
  void read_list(GtkWidget* list);
#if GTK_MAJOR_VERSION >= 4
  void read_pages(GtkWidget* stack, bool shown);
  void read_row(GtkWidget* row, bool shown);
  void read_list_view(GtkWidget* view);
#endif

  void open(Role role, Target target, std::string_view name, protocol::Traits traits);
  // Returns whether the item's properties are wanted.
  bool open_widget(Role role, GtkWidget* widget, bool shown);

  Listing& listing_;
  protocol::ListOptions options_;
  std::vector<Target>& targets_;
  EmbeddedDialogIds& dialog_ids_;
  std::vector<GtkWidget*> popovers_;     // those that are showing
  std::vector<GtkWidget*> popups_read_;  // those that were found under what opens them
};

}  // namespace dart::probe::gtk

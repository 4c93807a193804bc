#pragma once

#include <string>
#include <vector>

#include "platform/probe/adapter.h"
#include "platform/probe/adapters/swing/target.h"

namespace dart::probe::swing {

// Lists the application's windows once, and notes what each item stands for.
class Reader {
 public:
  Reader(Listing& listing, const protocol::ListOptions& options, std::vector<Target>& targets)
      : listing_(listing), options_(options), targets_(targets) {}

  void read_windows();

 private:
  // reader.cpp: windows and containers.
  void read_window(jobject window);
  void read_opaque_dialog(jobject dialog, Role role);
  void read_context_menu();
  void read_children(jobject parent, bool shown);
  void read(jobject component, bool shown);
  void read_container(jobject component, Role role, bool shown);
  void read_tabs(jobject pane, bool shown);
  // controls.cpp
  void read_control(jobject component, Role role, bool shown);
  void read_text(jobject component, Role role);
  void read_spinner(jobject spinner);
  void read_range(jobject model, Role role);
  // choices.cpp: combo boxes, lists, tables and trees.
  void read_options(jobject combo);
  void read_list(jobject list);
  void read_table(jobject table);
  void read_tree(jobject tree);
  void read_branch(jobject tree, const std::vector<int>& depths, int first, int& rows_left);
  void open_row(const Target& target, const std::string& words, bool is_selected);

  void open(Role role, const Target& target, std::string_view name, protocol::Traits traits);
  // Returns whether the item's properties are wanted.
  bool open_component(Role role, jobject component, bool shown);
  void set_disabled(jobject component);

  Listing& listing_;
  protocol::ListOptions options_;
  std::vector<Target>& targets_;
};

}  // namespace dart::probe::swing

#pragma once

#include <QString>
#include <vector>

#include "platform/probe/adapter.h"
#include "platform/probe/adapters/qt_widgets/classes.h"
#include "platform/probe/adapters/qt_widgets/target.h"

class QAbstractButton;
class QAbstractItemView;
class QComboBox;
class QHeaderView;
class QMenu;
class QTabBar;
class QTabWidget;

namespace dart::probe::qt {

// Lists the application's windows once, and notes what each item stands for.
class Reader {
 public:
  Reader(Listing& listing, const protocol::ListOptions& options, std::vector<Target>& targets)
      : listing_(listing), options_(options), targets_(targets) {}

  void read_windows();

 private:
  // reader.cpp: windows and containers.
  void read_window(QWidget* window);
  void read_popup(QWidget* popup);
  void read_opaque_dialog(QWidget* dialog);
  void read_children(QWidget* parent, bool shown);
  void read(QWidget* widget, bool shown);
  void read_container(QWidget* widget, Kind kind, bool shown);
  void read_tabs(QTabBar* bar, QTabWidget* pages, bool shown);
  // controls.cpp
  void read_control(QWidget* widget, Kind kind, bool shown);
  void read_button(QAbstractButton* button, Kind kind, bool shown);
  void read_text(QWidget* widget, Kind kind);
  void read_number(QWidget* widget, Kind kind);
  // choices.cpp: menus, lists and their like.
  void read_actions(QWidget* owner, bool shown);
  void read_menu_contents(QMenu* menu, bool shown);
  void read_options(QComboBox* combo);
  void read_view(QAbstractItemView* view);
  void read_rows(QAbstractItemView* view, const QModelIndex& parent, int& rows_left);
  void read_header(QHeaderView* header);
  // scenes.cpp
  void read_scene(QWidget* widget, bool shown);

  // Each returns whether the item's properties are wanted.
  bool open(Role role, const Target& target, const QString& name, protocol::Traits traits);
  bool open_widget(Role role, QWidget* widget, bool shown);
  void set(Property property, const QString& value);
  void set_label(const QString& with_mnemonic);
  void set_caption(const QWidget* field);
  void set_context_menu(const QWidget* widget);
  void set_separators(const QWidget* owner);

  Listing& listing_;
  protocol::ListOptions options_;
  std::vector<Target>& targets_;
  std::vector<const QWidget*> popups_read_;  // those that were found under what opens them
  int scene_items_ = 0;
  int menu_depth_ = 0;
  int open_depth_ = 0;  // how many of the menus around the current item are open
};

}  // namespace dart::probe::qt

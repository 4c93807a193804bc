#pragma once

#include <QQuickWindow>
#include <vector>

#include "platform/probe/adapter.h"
#include "platform/probe/adapters/embedded_dialogs.h"
#include "platform/probe/adapters/qt_quick/dialogs.h"
#include "platform/probe/adapters/qt_quick/target.h"

namespace dart::probe::quick {

// Those that are showing, in the order in which they were first shown. Splash screens do not count.
std::vector<QQuickWindow*> shown_windows();

// Lists the application's windows once, and notes what each item stands for.
class Reader {
 public:
  Reader(Listing& listing, const protocol::ListOptions& options, std::vector<Target>& targets,
         EmbeddedDialogIds& dialogs)
      : listing_(listing), options_(options), targets_(targets), dialogs_(dialogs) {}

  void read_windows();
  // For a scene inside a widget. Its dialogs cover only the widget, so they count as popups.
  void read_scene(const QQuickWindow* scene);

 private:
  // reader.cpp: windows and containers.
  void read_window(QQuickWindow* window);
  void read_frame(QQuickWindow* window, bool is_blocked, bool is_active);
  void read_content(const QQuickWindow* window);
  void read_dialog(QQuickItem* face, bool is_blocked, bool is_active);
  void read_popup(QQuickItem* face);
  void read_children(const QQuickItem* parent, bool shown);
  void read(QQuickItem* item, bool shown);
  void read_container(QQuickItem* item, Role role, bool shown);
  // controls.cpp
  void read_control(QQuickItem* item, Role role, bool shown);
  void read_text(const QQuickItem* item, Role role);
  void read_number(QQuickItem* item, Role role);
  // choices.cpp: menus, lists and their like.
  void read_menu_item(QQuickItem* item, bool shown);
  void read_menu_contents(QObject* menu);
  void read_options(QQuickItem* combo);
  void read_view(QQuickItem* view);
  void read_table(QQuickItem* table);

  void open(Role role, const Target& target, const QString& name, protocol::Traits traits);
  // Returns whether the item's properties are wanted.
  bool open_item(Role role, QQuickItem* item, bool shown);
  void set(Property property, const QString& value);

  Listing& listing_;
  protocol::ListOptions options_;
  std::vector<Target>& targets_;
  EmbeddedDialogIds& dialogs_;
  std::vector<const QObject*> popups_read_;  // those that were found under what opens them
};

}  // namespace dart::probe::quick

#pragma once

#include <string>

#include "engine/gui/vocabulary.h"

class QWidget;

namespace dart::probe::qt {

// The Qt classes that are read in a way of their own.
enum class Kind {
  other,
  decoration,  // scroll bars and the like, which are not listed
  quick_scene,
  menu_bar,
  toolbar,
  dock,
  subwindow,
  status_bar,
  group_box,
  tab_widget,
  tab_bar,
  scroller,
  scrolled_canvas,
  item_view,
  tool_button,
  push_button,
  check_box,
  radio_button,
  button,
  combo_box,
  line_edit,
  text_edit,
  plain_text_edit,
  spin_box,
  slider,
  progress_bar,
  lcd,
  label,
};

struct WidgetClass {
  Kind kind = Kind::other;
  Role as_window = Role::window;
  std::string own_name;  // of the application's class, if it is not plainly one of Qt's
};

const WidgetClass& class_of(const QWidget* widget);

}  // namespace dart::probe::qt

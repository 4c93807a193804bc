#pragma once

#include <QModelIndex>

#include "platform/probe/adapters/qt/scenes.h"
#include "platform/probe/protocol.h"

class QAction;
class QWidget;

namespace dart::probe::qt {

// What an item of the listing stands for.
struct Target {
  enum class Part { whole, action, tab, row, section, menu_arrow };

  QWidget* widget = nullptr;
  Part part = Part::whole;
  QAction* action = nullptr;
  int index = 0;  // of a tab or a section
  QModelIndex row;
  Scenes* scenes = nullptr;  // if it is the Quick item `index`, inside the widget
};

protocol::Place locate(const Target& target);

}  // namespace dart::probe::qt

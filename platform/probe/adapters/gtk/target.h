#pragma once

#include <gtk/gtk.h>

#include <string>

#include "platform/probe/protocol.h"

namespace dart::probe::gtk {

// What an item of the listing stands for.
struct Target {
  enum class Part { whole, option, tab, row };

  GtkWidget* widget = nullptr;
  Part part = Part::whole;
  int index = 0;    // of an option or a tab
  std::string row;  // a tree path
};

protocol::Place locate(const Target& target);

// The menu in which a combo box shows its options, while it does.
GtkWidget* open_menu_of(GtkWidget* combo);

}  // namespace dart::probe::gtk

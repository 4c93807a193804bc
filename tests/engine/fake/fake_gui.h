#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "engine/subject/subject.h"

namespace dart {

// All that a fake application remembers, so a copy of it is a snapshot.
struct Memory {
  std::map<std::string, int> values;
  std::vector<std::string> windows{"Main"};  // each is modal over those before it
  std::string open_menu;

  int& operator[](const std::string& name) { return values[name]; }
  [[nodiscard]] int value(const std::string& name) const {
    return values.contains(name) ? values.at(name) : 0;
  }
};

// What a control can use and do when it is pressed.
struct Turn {
  Memory& memory;
  Outcome& outcome;
  bool in_copy;  // the application is a snapshot, and not a cold start

  void crash_in(const std::string& function);
  void hang_in(const std::string& function);
  void exit_with(int status);
};

struct Control {
  using Action = std::function<void(Turn&)>;
  using Look = std::function<void(const Memory&, Widget&)>;

  std::string path;  // its last segment is the name of a window or label, and the label of anything else
  Role role = Role::button;
  Action action;
  Look look;
  bool covered = false;
};

// The script of a fake application. A test changes it as a developer would change the real one.
struct FakeGui {
  std::vector<Control> controls;

  void add(std::string path, Role role, Control::Action action = {});
  // A label that shows a remembered value, as "Count: 3".
  void add_display(const std::string& path, const std::string& value);
  // A button that counts its presses in a value.
  void add_counter(std::string path, const std::string& value);
  Control& operator[](std::string_view path);
  // Each takes what is inside the control with it.
  void remove(std::string_view path);
  void move(const std::string& from, const std::string& to);
};

// Main has File (New, Quit), Edit (Undo, Preferences), Help (About), the buttons Add and Reset, and the
// labels Count and Wrap. Undo needs an Add. Preferences has Toggle, Pending, OK and Cancel, and About has
// Close.
FakeGui counter_gui();

Control::Action opens(std::string window);
Control::Action crashes_in(std::string function);
Control::Look shows(Property property, std::string value);

}  // namespace dart

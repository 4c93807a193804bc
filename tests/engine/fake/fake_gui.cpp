#include "tests/engine/fake/fake_gui.h"

#include <algorithm>
#include <stdexcept>

#include "engine/gui/path.h"

namespace dart {
namespace {

Fault fault_in(Fault::Kind kind, std::string summary, const std::string& function) {
  return {kind, std::move(summary), {{.function = function, .own = true}, {.function = "main", .own = true}}};
}

void close_dialog(Turn& turn) { turn.memory.windows.pop_back(); }

void add_menus(FakeGui& gui) {
  for (const char* menu : {"Main/File", "Main/Edit", "Main/Help"}) gui.add(menu, Role::menu);
  gui.add("Main/File/New", Role::menu_item, [](Turn& turn) { turn.memory.values.clear(); });
  gui.add("Main/File/Quit", Role::menu_item, [](Turn& turn) { turn.exit_with(0); });
  gui.add("Main/Edit/Undo", Role::menu_item, [](Turn& turn) { --turn.memory["count"]; });
  gui["Main/Edit/Undo"].look = [](const Memory& memory, Widget& undo) {
    undo.set(Property::disabled, memory.value("count") == 0 ? flag_set : "");
  };
  gui.add("Main/Edit/Preferences", Role::menu_item, [](Turn& turn) {
    turn.memory["pending"] = turn.memory["wrap"];
    turn.memory.windows.emplace_back("Preferences");
  });
  gui.add("Main/Help/About", Role::menu_item, opens("About"));
}

void add_dialogs(FakeGui& gui) {
  gui.add("Preferences", Role::dialog);
  gui.add("Preferences/Toggle", Role::button, [](Turn& turn) { turn.memory["pending"] ^= 1; });
  gui.add_display("Preferences/Pending", "pending");
  gui.add("Preferences/Cancel", Role::button, close_dialog);
  gui.add("Preferences/OK", Role::button, [](Turn& turn) {
    turn.memory["wrap"] = turn.memory["pending"];
    close_dialog(turn);
  });
  gui.add("About", Role::dialog);
  gui.add("About/Close", Role::button, close_dialog);
}

}  // namespace

void Turn::crash_in(const std::string& function) {
  outcome.fault = fault_in(Fault::Kind::crash, "SIGSEGV", function);
}

void Turn::hang_in(const std::string& function) {
  outcome.fault = fault_in(Fault::Kind::hang, "no answer for 10s", function);
}

void Turn::exit_with(int status) { outcome.effects.push_back({Effect::Kind::exit, std::to_string(status)}); }

void FakeGui::add(std::string path, Role role, Control::Action action) {
  controls.push_back({std::move(path), role, std::move(action)});
}

void FakeGui::add_display(const std::string& path, const std::string& value) {
  add(path, Role::label);
  controls.back().look = [value, caption = std::string(last_segment(path))](const Memory& memory,
                                                                            Widget& label) {
    label.set(Property::text, caption + ": " + std::to_string(memory.value(value)));
  };
}

void FakeGui::add_counter(std::string path, const std::string& value) {
  add(std::move(path), Role::button, [value](Turn& turn) { ++turn.memory[value]; });
}

Control& FakeGui::operator[](std::string_view path) {
  const auto found = std::ranges::find(controls, path, &Control::path);
  if (found == controls.end()) throw std::out_of_range("the fake has no " + std::string(path));
  return *found;
}

void FakeGui::remove(std::string_view path) {
  std::erase_if(controls, [&](const Control& control) { return is_within(control.path, path); });
}

void FakeGui::move(const std::string& from, const std::string& to) {
  for (Control& control : controls) {
    if (is_within(control.path, from)) control.path.replace(0, from.size(), to);
  }
}

FakeGui counter_gui() {
  FakeGui gui;
  gui.add("Main", Role::window);
  gui.add_counter("Main/Add", "count");
  gui.add("Main/Reset", Role::button, [](Turn& turn) { turn.memory["count"] = 0; });
  gui.add_display("Main/Count", "count");
  gui.add_display("Main/Wrap", "wrap");
  add_menus(gui);
  add_dialogs(gui);
  return gui;
}

Control::Action opens(std::string window) {
  return [window = std::move(window)](Turn& turn) { turn.memory.windows.push_back(window); };
}

Control::Action crashes_in(std::string function) {
  return [function = std::move(function)](Turn& turn) { turn.crash_in(function); };
}

Control::Look shows(Property property, std::string value) {
  return [property, value = std::move(value)](const Memory&, Widget& widget) { widget.set(property, value); };
}

}  // namespace dart

#include "tests/engine/fake/fake_subject.h"

#include <algorithm>
#include <stdexcept>

#include "engine/gui/path.h"
#include "engine/support/hash.h"
#include "engine/support/text.h"

namespace dart {

FakeSubject::FakeSubject(FakeGui gui, bool with_hidden, std::vector<WidgetCorrection> corrections)
    : gui_(std::move(gui)), with_hidden_(with_hidden), corrections_(std::move(corrections)) {
  // Main comes first, since the first window is the one that gets that name.
  std::ranges::stable_sort(gui_.controls, {}, [](const Control& control) {
    return std::pair(window_of(control.path) != "Main", split(control.path, '/'));
  });
}

void FakeSubject::reset(const Conditions& conditions) {
  conditions_ = conditions;
  now_ = {};
  checkpoints_.clear();
}

void FakeSubject::go_back() {
  now_ = std::move(checkpoints_.at(checkpoints_.size() - 1));
  checkpoints_.pop_back();
}

Outcome FakeSubject::perform(Event event) {
  if (now_.running == (event.verb() == Verb::start)) throw std::logic_error(event.id() + " is out of turn");
  Outcome outcome{.from_snapshot = !conditions_.cold};
  if (now_.running) {
    act(event, outcome);
  } else if (const Control::Action& start = gui_["Main"].action) {
    Turn turn{now_.memory, outcome, !conditions_.cold};
    start(turn);
  }
  if (outcome.fault)
    outcome.fault->is_certain = conditions_.cold && outcome.fault->kind == Fault::Kind::crash;
  now_.running = outcome.goes_on();
  if (now_.running) {
    read(event);
    outcome.state = now_.scene.state;
  }
  return outcome;
}

void FakeSubject::act(Event event, Outcome& outcome) {
  const Widget* widget = now_.scene.state.find(event.widget());
  if (widget == nullptr || widget->is(Property::hidden)) {
    outcome.obstacle = event.widget() + " is not there";
    return;
  }
  const auto& by_item = now_.scene.by_item;
  const Control& control = gui_.controls[std::ranges::find(by_item, widget) - by_item.begin()];
  Memory& memory = now_.memory;
  if (widget->is(Property::disabled) || control.covered || window_of(control.path) != memory.windows.back()) {
    outcome.obstacle = event.widget() + " takes no input";
    return;
  }
  memory.open_menu = control.role == Role::menu ? control.path : "";
  Turn turn{memory, outcome, !conditions_.cold};
  if (!is_window(control.role)) {
    if (control.action) control.action(turn);
  } else if (event.verb() != Verb::wait) {
    memory.windows.pop_back();
    if (memory.windows.empty()) turn.exit_with(0);
  }
}

Widget FakeSubject::look_of(const Control& control) const {
  const Memory& memory = now_.memory;
  Widget widget;
  const auto set_if = [&](Property flag, bool condition) { widget.set(flag, condition ? flag_set : ""); };
  if (control.role != Role::label) widget.set(Property::label, last_segment(control.path));
  set_if(Property::hidden, std::ranges::count(memory.windows, window_of(control.path)) == 0);
  set_if(Property::open, control.role == Role::menu && is_within(memory.open_menu, control.path));
  if (is_window(control.role) && !widget.is(Property::hidden)) {
    set_if(Property::modal, control.role == Role::dialog);
    set_if(control.path == memory.windows.back() ? Property::active : Property::blocked, true);
  }
  if (control.look) control.look(memory, widget);
  return widget;
}

void FakeSubject::read(Event cause) {
  std::vector<Widget> looks;  // the listing refers to their text
  looks.reserve(gui_.controls.size());
  Listing listing;
  for (const Control& control : gui_.controls) {
    const Widget& look = looks.emplace_back(look_of(control));
    listing.items.push_back({
        .role = control.role,
        .depth = static_cast<std::uint16_t>(std::ranges::count(control.path, '/')),
        .shown = !look.is(Property::hidden),
        .name = is_window(control.role) || control.role == Role::label ? last_segment(control.path) : "",
        .window_id = is_window(control.role) ? static_cast<std::uint32_t>(hash_of(control.path)) : 0,
        .first_property = static_cast<std::uint32_t>(listing.properties.size()),
        .property_count = static_cast<std::uint32_t>(look.properties.size()),
    });
    listing.properties.insert(listing.properties.end(), look.properties.begin(), look.properties.end());
  }
  now_.scene =
      identify(listing, now_.scene, cause, {normaliser_, conditions_.renames, with_hidden_, corrections_});
}

}  // namespace dart

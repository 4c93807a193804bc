#include "platform/spy/spy.h"

#include <algorithm>
#include <utility>

#include "engine/gui/path.h"
#include "engine/gui/verbs.h"
#include "platform/application/hands.h"
#include "platform/probe/embedded_windows.h"
#include "platform/spy/hit_test.h"
#include "platform/spy/typist.h"

namespace dart {
namespace {

using namespace std::chrono_literals;
using Kind = Gesture::Kind;

constexpr auto frame_time = 100ms;

bool takes_line(const Widget& widget) {
  return widget.role == Role::field || widget.role == Role::password || widget.role == Role::spin;
}

// A clock or a progress bar is nothing to wait for.
bool offers_otherwise(const Change& change) {
  const auto alters_flag = [](const Change::Update& update) {
    return std::ranges::any_of(update.properties, [](const auto& entry) { return is_flag(entry.first); });
  };
  return !change.shown.empty() || !change.hidden.empty() || std::ranges::any_of(change.updated, alters_flag);
}

Event event_for(Kind gesture, const Widget& widget) {
  if (gesture == Kind::right_click) return {Verb::context, widget.path};
  switch (widget.role) {
    case Role::menu:
    case Role::menu_item:
    case Role::combo:
      return {Verb::menu, widget.path};
    case Role::row:
      return {gesture == Kind::double_click ? Verb::activate : Verb::select, widget.path};
    case Role::tab:
    case Role::option:
      return {Verb::select, widget.path};
    case Role::slider:
      return {Verb::set, widget.path,
              widget.get(Property::value) == widget.get(Property::maximum) ? least_value : greatest_value};
    case Role::canvas:
      return {gesture == Kind::drag    ? Verb::drag
              : gesture == Kind::click ? Verb::click
                                       : Verb::activate,
              widget.path};
    case Role::list:
      return {};
    default:
      return {Verb::click, widget.path};
  }
}

class Spy {
 public:
  Spy(Instance& instance, Outcome start, Viewer& viewer, Notebook& notebook, const SpyHooks& hooks)
      : instance_(instance), viewer_(viewer), notebook_(notebook), hooks_(hooks), last_(std::move(start)) {}

  Outcome run() && {
    while (last_.goes_on() && !hooks_.is_cancelled()) {
      use([&](View&, Desktop& desktop) { show(desktop); });
      const Widget* window = state().find(active_window());
      viewer_.set_prompt(window != nullptr && window->role == Role::file_dialog
                             ? "Type a file's name, and press Return, or Escape: " + file_name_ + '_'
                             : "");
      const std::optional<Gesture> gesture = viewer_.await_gesture(frame_time);
      if (gesture && gesture->kind == Kind::finish) break;
      gesture ? follow(*gesture) : let_time_pass();
    }
    notebook_.flush();
    return std::move(last_);
  }

 private:
  [[nodiscard]] const State& state() const { return last_.state; }

  [[nodiscard]] std::string active_window() const {
    return state().active_window() == nullptr ? component_in(state()) : state().active_window()->path;
  }

  bool show(Desktop& desktop) {
    return viewer_.show(desktop.server.connection(), desktop.windows.used_area());
  }

  void use(const std::function<void(View&, Desktop&)>& action) { last_ = instance_.lend(action); }

  // Input that is no event. A window that it opens is put down to `cause`.
  void pass_on(Event cause, const std::function<void(View&, Desktop&)>& input) {
    use([&](View& view, Desktop& desktop) {
      input(view, desktop);
      view.settle(0s);
      desktop.pointer.park();
      // As in a test, so that a replay needs no wait for what comes within that time.
      view.settle(step_time);
      view.read(cause);
    });
  }

  void perform(Event event) {
    Outcome outcome = instance_.perform(event);
    if (!outcome.obstacle.empty()) {
      hooks_.advise(notebook_.without_secrets(outcome.obstacle));
      return use([](View&, Desktop&) {});
    }
    last_ = std::move(outcome);
    notebook_.add(event);
    file_name_.clear();
    const Widget* widget = state().find(event.widget());
    const bool keeps_focus = widget != nullptr && (widget->role == Role::editor || takes_line(*widget)) &&
                             !event.argument().ends_with("Tab") && event.argument() != "Return";
    typist_.set_field(keeps_focus ? widget->path : "");
  }

  void let_time_pass() {
    const State before = state();
    const std::string window = active_window();
    use([&](View& view, Desktop&) {
      view.settle(frame_time);
      view.read(Event(Verb::wait, window));
    });
    if (offers_otherwise(change_between(before, state()))) notebook_.note_wait(window);
  }

  void follow(const Gesture& gesture) {
    if (gesture.kind == Kind::key) return follow_key(gesture);
    if (gesture.kind == Kind::middle_click) return manage_window(gesture);
    gesture.kind == Kind::wheel_up || gesture.kind == Kind::wheel_down ? follow_wheel(gesture)
                                                                       : follow_click(gesture);
  }

  void follow_key(const Gesture& key) {
    const Widget* window = state().find(active_window());
    if (window == nullptr) return;
    if (window->role == Role::file_dialog && key.chord == "Return") return answer(*window);
    // Typed into the dialog itself, it would start a search or open a list of completions.
    if (window->role == Role::file_dialog && (!key.text.empty() || key.chord == "BackSpace")) {
      file_name_ = after_key(file_name_, key);
      return;
    }
    const Event event = event_for_key(key);
    if (!typist_.is_typing(key, state())) return perform(event);

    const State before = state();
    pass_on(event, [&](View& view, Desktop& desktop) {
      if (key.text.empty()) return static_cast<void>(desktop.keyboard.press(key.chord));
      desktop.keyboard.type(key.text, [&] { view.settle(0s); });
    });
    if (!typist_.note(key, before, state()) && !key.chord.empty()) notebook_.add(event);
  }

  [[nodiscard]] Event event_for_key(const Gesture& key) const {
    if (const Widget* menu = innermost_open_menu(state())) return {Verb::key, menu->path, key.chord};
    const std::string window = active_window();
    for (const auto& widget : state().descendants(window)) {
      if (widget->role == Role::menu_item && widget->get(Property::shortcut) == key.chord &&
          key.text.empty() && !widget->is(Property::disabled) && !widget->is(Property::hidden))
        return {Verb::key, widget->path, key.chord};
    }
    const Widget* field = typist_.field_in(state());
    return {Verb::key, field != nullptr ? field->path : window, key.chord};
  }

  void answer(const Widget& dialog) {
    if (file_name_.empty())
      return hooks_.advise("type the name of a file in the application's home, and press Return");
    perform(Event(Verb::answer, dialog.path, file_name_));
  }

  void follow_click(const Gesture& click) {
    std::optional<Widget> hit;
    bool has_scrolled = false;
    use([&](View& view, Desktop& desktop) {
      if (const Widget* widget = widget_at(view, desktop.server.connection(), click.at)) hit = *widget;
      view.settle(0s);
      has_scrolled = show(desktop);
      view.read({});
    });
    if (!last_.goes_on()) return;
    if (hit && has_scrolled &&
        (hit->role == Role::row || hit->role == Role::option || hit->role == Role::list))
      return hooks_.advise(
          "tests know only the first rows of a list, and its last: reach others with the arrow keys");
    const Widget* menu = innermost_open_menu(state());
    const bool goes_on_in_menus =
        menu != nullptr && hit && !hit->is(Property::open) &&
        (hit->role == Role::menu || hit->role == Role::menu_item || is_within(hit->path, menu->path));
    if (menu != nullptr && !goes_on_in_menus) return perform(Event(Verb::key, menu->path, "Escape"));

    const Widget* window = state().find(hit ? std::string(window_of(hit->path)) : active_window());
    if (window != nullptr && window->role == Role::file_dialog && hit && last_segment(hit->path) == "accept")
      return answer(*window);
    if (window != nullptr && is_opaque(window->role) && !hit)
      return hooks_.advise("the toolkit's own dialog can only be accepted, or left with Escape");
    if (hit && takes_line(*hit) && click.kind != Kind::right_click) return click_in_field(click, *hit);
    if (const Event event = hit ? event_for(click.kind, *hit) : Event()) perform(event);
  }

  // It only places the cursor, or turns a spin box. The step is the text that the field ends up with.
  void click_in_field(const Gesture& click, const Widget& field) {
    const State before = state();
    typist_.set_field(field.path);
    pass_on(Event(Verb::click, field.path), [&](View& view, Desktop& desktop) {
      if (window_of(field.path) != active_window())
        desktop.windows.activate(protocol::host_of(view.window_id(window_of(field.path))));
      desktop.pointer.move_to(click.at);
      desktop.pointer.click(Pointer::Button::left);
    });
    typist_.note(click, before, state());
  }

  // Tests scroll to a widget by themselves, so only a canvas gets a step.
  void follow_wheel(const Gesture& wheel) {
    const bool is_up = wheel.kind == Kind::wheel_up;
    Widget control;
    use([&](View& view, Desktop& desktop) {
      if (const Widget* widget = control_at(view, desktop.server.connection(), wheel.at)) control = *widget;
    });
    if (control.role == Role::canvas)
      return perform(Event(Verb::scroll, control.path, is_up ? "up" : "down"));
    if (control.role == Role::spin || control.role == Role::slider || control.role == Role::combo) return;
    pass_on({}, [&](View&, Desktop& desktop) {
      desktop.pointer.move_to(wheel.at);
      desktop.pointer.click(is_up ? Pointer::Button::wheel_up : Pointer::Button::wheel_down);
    });
  }

  // The private screen has no title bars to do this with.
  void manage_window(const Gesture& click) {
    std::string path;
    use([&](View& view, Desktop& desktop) {
      const XConnection& x = desktop.server.connection();
      const xcb_window_t window = window_at(x, click.at);
      if (view.scene()->windows.contains(window)) path = view.scene()->windows.at(window);
      const std::uint32_t below = XCB_STACK_MODE_BELOW;
      if (!path.empty() && !click.with_control)
        xcb_configure_window(x.get(), window, XCB_CONFIG_WINDOW_STACK_MODE, &below);
    });
    if (!path.empty() && click.with_control) perform(Event(Verb::close, path));
  }

  Instance& instance_;
  Viewer& viewer_;
  Notebook& notebook_;
  const SpyHooks& hooks_;
  Outcome last_;
  Typist typist_{notebook_};
  std::string file_name_;  // typed into a file dialog, whose widgets are not read
};

}  // namespace

Outcome spy_on(Instance& instance, Outcome start, Viewer& viewer, Notebook& notebook, const SpyHooks& hooks) {
  return Spy(instance, std::move(start), viewer, notebook, hooks).run();
}

}  // namespace dart

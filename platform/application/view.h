#pragma once

#include <chrono>
#include <memory>

#include "engine/gui/identity.h"
#include "platform/application/probe_session.h"
#include "platform/display/desktop.h"

namespace dart {

// What dart-ci sees of a running application, and the waiting that makes it hold still.
class View {
 public:
  struct Parts {
    ProbeSession& probe;
    Desktop& desktop;
    CounterMap& counters;
    Naming naming;
    protocol::ListOptions options;
  };

  explicit View(Parts parts) : parts_(parts) {}

  // Lets the application take its input, and then `time` pass, until it is idle.
  void settle(std::chrono::nanoseconds time);

  // Reads the widgets again. Windows and popups that are new are put down to `cause`.
  void read(Event cause);

  [[nodiscard]] const State& state() const { return scene_->state; }
  [[nodiscard]] std::shared_ptr<const Scene> scene() const { return scene_; }
  void return_to(std::shared_ptr<const Scene> scene) { scene_ = std::move(scene); }

  // Those that the toolkit knew of at the last reading.
  [[nodiscard]] std::vector<std::string_view> versions() const {
    return {versions_.begin(), versions_.end()};
  }

  // What the application has executed since the last call.
  CodeHits take_hits() { return std::exchange(hits_, {}); }

  // Whether, since the last call, a button press went to another widget than the one that was located.
  bool take_missed_press() { return std::exchange(has_missed_press_, false); }

  // The menus that the widget is in today, the outermost first. None if it is missing.
  [[nodiscard]] std::vector<const Widget*> menus_around(std::string_view path) const;

  // These take a widget of the present state.
  protocol::Place locate(const Widget& widget);
  void focus(const Widget& widget);
  void choose(const Widget& dialog, const std::string& answer);
  [[nodiscard]] xcb_window_t window_id(std::string_view window) const;

 private:
  [[nodiscard]] wire::Writer request_about(protocol::Request kind, const Widget& widget) const;

  Parts parts_;
  std::shared_ptr<const Scene> scene_ = std::make_shared<Scene>();
  Listing listing_;
  std::vector<std::string> versions_;
  CodeHits hits_;
  bool has_missed_press_ = false;
};

}  // namespace dart

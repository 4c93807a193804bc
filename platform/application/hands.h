#pragma once

#include <chrono>
#include <filesystem>
#include <string>

#include "platform/application/view.h"

namespace dart {

// How far the application's clock moves after an event. Timers that are due by then count as its effects.
inline constexpr std::chrono::seconds step_time{1};

// Thrown when an event cannot be performed.
struct Obstacle {
  std::string reason;
};

// Does what a user would do for each verb, with the mouse and the keyboard.
class Hands {
 public:
  Hands(View& view, Desktop& desktop, protocol::Board& board, std::filesystem::path home)
      : view_(view), desktop_(desktop), board_(board), home_(std::move(home)) {}

  // Returns when the application is idle again. `text` is the event's argument with any secret filled in.
  void perform(Event event, const std::string& text);

  // Opens the menus that the event's widget is in, scrolls to it and raises its window. Returns where it is.
  Rectangle reach(Event event);

 private:
  const Widget& usable(const std::string& path);
  void open_menus_to(const std::string& path);
  void hover_if_still_closed(Event event);
  Rectangle reveal(const std::string& path);
  void activate_window_of(const std::string& path);
  void focus(const std::string& path);

  void point_at(Rectangle area);
  void click(Rectangle area, Pointer::Button button = Pointer::Button::left);
  void press(std::string_view keys);
  void type(Event event, const std::string& text);
  void press_key(Event event);
  void set_to_bound(Event event);
  void drag(Rectangle area);
  void close(const std::string& path);
  void answer(Event event);
  void finish(std::chrono::nanoseconds time, bool keep_pointer);

  View& view_;
  Desktop& desktop_;
  protocol::Board& board_;
  std::filesystem::path home_;
};

}  // namespace dart

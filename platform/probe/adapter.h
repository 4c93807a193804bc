#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/gui/vocabulary.h"
#include "platform/probe/protocol.h"

// All that a toolkit has to supply. An adapter is a library of its own, which the probe loads once the
// application has loaded the toolkit. It uses public API only, and reading must not change the application.
namespace dart::probe {

// Takes the widgets in tree order. Items are numbered from zero as they are opened.
class Listing {
 public:
  virtual void open(Role role, std::string_view name, protocol::Traits traits) = 0;
  virtual void open_window(Role role, std::string_view name, protocol::Traits traits, std::uint32_t x_id) = 0;
  // For the item last opened, before any of its children. Empty values are left out.
  virtual void set(Property property, std::string_view value) = 0;
  virtual void close() = 0;
  virtual void version(std::string_view number) = 0;

  void set_flag(Property flag, bool on) { set(flag, on ? flag_set : ""); }
  void set_count(Property property, std::int64_t count) {
    set(property, count == 0 ? "" : std::to_string(count));
  }

 protected:
  ~Listing() = default;
};

// Of a long list only this many rows or options are listed: the first ones and the last.
inline constexpr int most_rows = 12;
inline constexpr int most_rows_in_tree = 4 * most_rows;
inline constexpr int most_columns = 8;
inline constexpr int most_characters = 20'000;

// The row that is listed after `row`, of `count`.
constexpr int next_listed_row(int row, int count) {
  return row + 2 == most_rows && count > most_rows ? count - 1 : row + 1;
}

inline std::string selection_text(int start, int end) {
  return start == end ? "" : std::to_string(start) + '-' + std::to_string(end);
}

inline std::string cursor_text(int start, int end, int length) {
  return start != end || end == length ? "" : std::to_string(end);
}

inline std::string font_text(std::string_view family, double points) {
  return std::string(family) + ' ' + std::to_string(std::lround(points));
}

inline std::string geometry_text(int width, int height, int x, int y) {
  return std::to_string(width) + 'x' + std::to_string(height) + '+' + std::to_string(x) + '+' +
         std::to_string(y);
}

// NOLINTBEGIN(bugprone-macro-parentheses): it is the head of a function
#define DART_CI_ADAPTER \
  extern "C" __attribute__((visibility("default"))) dart::probe::Adapter* dart_ci_adapter()
// NOLINTEND(bugprone-macro-parentheses)

// An adapter puts this on the clipboard, so that there is something to paste. Some versions of Qt
// crash on a clipboard that nobody owns, which no desktop has for long.
inline constexpr const char* clipboard_text = "pasted";

class Adapter {
 public:
  // As "Qt 6.4.2".
  [[nodiscard]] virtual std::string_view toolkit() const = 0;
  // Only a toolkit without an event thread is asked to.
  virtual void wake_main_loop() {}
  // Splash screens do not count.
  [[nodiscard]] virtual bool has_window() = 0;

  // For a toolkit that has an event thread. It is behind from a call until it has got round to answering.
  virtual void call_event_thread() {}
  virtual bool is_event_thread_behind() { return false; }

  // For a toolkit whose stacks only it can read. `send` takes a `managed_fault` message, on any thread.
  virtual void report_faults(void (* /*send*/)(std::string_view message)) {}

  // Called once, from the idle main loop, before any of what follows.
  // Unless `pixels_wanted`, only the application's own drawing code need run: the toolkit's takes most of a
  // step.
  virtual void prepare(bool pixels_wanted) = 0;

  virtual void list(Listing& listing, const protocol::ListOptions& options) = 0;

  // The rest take an item of the last listing.
  // The visible part of what a user would click, after scrolling to it if need be.
  virtual protocol::Place locate(std::uint32_t item) = 0;
  // Whether the first button press since `locate` went to another widget. Asking resets it.
  virtual bool take_missed_press() { return false; }
  virtual void focus(std::uint32_t item) = 0;
  // Makes a file dialog hold the path, so that its accepting button chooses it. An answerable dialog is given
  // `#rrggbb`, or a font's family and size.
  virtual void choose(std::uint32_t item, const char* answer) = 0;

 protected:
  ~Adapter() = default;
};

// Null until the application has set its toolkit up. It may be called in the middle of any call of the
// toolkit's.
using AdapterFactory = Adapter* (*)();
inline constexpr const char* adapter_factory_name = "dart_ci_adapter";

// The adapter for AT-SPI has this too. It starts a thread that serves a bus at the path.
using BusStarter = void (*)(const char* path);
inline constexpr const char* bus_starter_name = "dart_ci_start_bus";

}  // namespace dart::probe

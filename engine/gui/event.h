#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dart {

enum class Verb : std::uint8_t {
  start,  // the "widget" is a scenario
  click,
  menu,
  type,
  select,
  close,
  key,
  context,
  set,
  activate,
  expand,
  drag,
  scroll,
  resize,
  answer,
  wait,
  restart,   // closes the window, and starts the application again with the files that it left
  stimulus,  // of a behavioural model; its "widget" is the stimulus
};

inline constexpr auto verb_names = std::to_array<std::string_view>({
    "start",
    "click",
    "menu",
    "type",
    "select",
    "close",
    "key",
    "context",
    "set",
    "activate",
    "expand",
    "drag",
    "scroll",
    "resize",
    "answer",
    "wait",
    "restart",
});
inline constexpr auto all_verb_names = [] {
  std::array<std::string_view, verb_names.size() + 1> names;
  *std::copy(verb_names.begin(), verb_names.end(), names.begin()) = "do";
  return names;
}();
constexpr std::span<const std::string_view> names_of(Verb /*unused*/) { return all_verb_names; }

// A verb on a widget, written `click Main/OK` or `type Main/Name "text"`. That text is its id: it holds the
// path that the widget had when it was first recorded, so it survives renames. Events are interned, and cheap
// to copy.
class Event {
 public:
  Event();
  Event(Verb verb, std::string_view widget, std::string_view argument = {});
  // Throws if the text is not an event.
  static Event parse(std::string_view id);

  [[nodiscard]] const std::string& id() const { return data_->id; }
  [[nodiscard]] Verb verb() const { return data_->verb; }
  [[nodiscard]] const std::string& widget() const { return data_->widget; }
  [[nodiscard]] const std::string& argument() const { return data_->argument; }
  [[nodiscard]] std::uint64_t hash() const { return data_->hash; }

  explicit operator bool() const { return !data_->widget.empty(); }
  bool operator==(const Event&) const = default;
  std::strong_ordering operator<=>(const Event& other) const {
    return data_ == other.data_ ? std::strong_ordering::equal : id() <=> other.id();
  }

 private:
  struct Data {
    std::string id;
    Verb verb = Verb::start;
    std::string widget;
    std::string argument;
    std::uint64_t hash = 0;
  };

  const Data* data_;
};

using Sequence = std::vector<Event>;

}  // namespace dart

template <>
struct std::hash<dart::Event> {
  std::size_t operator()(dart::Event event) const { return event.hash(); }
};

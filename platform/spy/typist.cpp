#include "platform/spy/typist.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/gui/normaliser.h"
#include "engine/gui/path.h"
#include "engine/support/text.h"
#include "platform/spy/hit_test.h"

namespace dart {
namespace {

constexpr auto editing_keys = std::to_array<std::string_view>(
    {"BackSpace", "Delete", "Left", "Right", "Home", "End", "Shift+Left", "Shift+Right", "Shift+Home",
     "Shift+End", "Ctrl+Left", "Ctrl+Right", "Ctrl+BackSpace", "Ctrl+A"});

std::string_view content_of(const Widget& field) {
  return field.get(field.role == Role::spin && field.is(Property::value) ? Property::value : Property::text);
}

}  // namespace

std::string after_key(std::string text, const Gesture& key) {
  if (key.chord == "BackSpace" && !text.empty()) text.resize(first_bytes(text, text.size() - 1).size());
  return text + key.text;
}

const Widget* Typist::field_in(const State& state) const {
  const Widget* window = state.active_window();
  return window == nullptr || window->path == window_of(field_) ? state.find(field_) : nullptr;
}

bool Typist::is_typing(const Gesture& key, const State& state) const {
  const Widget* field = field_in(state);
  return !key.text.empty() ||
         (field != nullptr && field->role != Role::editor && std::ranges::count(editing_keys, key.chord) > 0);
}

// Other fields may follow the one that is typed in.
const Widget* Typist::edited_field(const Gesture& input, const State& before, const State& after) const {
  const Widget* best = nullptr;
  const auto fit = [&](const Widget& field) {
    return std::pair(field.path == field_, content_of(field).ends_with(input.text));
  };
  for_each_difference(before, after, [&](const WidgetPtr& from, const WidgetPtr& to) {
    if (!from || !to || to->is(Property::read_only) || to->is(Property::disabled) ||
        (to->role != Role::field && to->role != Role::editor && to->role != Role::spin))
      return;
    const bool replaces_selection =
        !input.text.empty() && from->is(Property::selection) && !to->is(Property::selection);
    if ((content_of(*from) != content_of(*to) || replaces_selection) &&
        (best == nullptr || fit(*to) > fit(*best)))
      best = to.get();
  });
  return best;
}

// A password's text is never read, so it is the one that was clicked, or else the next after the last.
const Widget* Typist::password_field(const State& state) const {
  if (const Widget* field = field_in(state)) return field->role == Role::password ? field : nullptr;
  const Widget* active = state.active_window();
  std::vector<const Widget*> fields;
  for (const auto& widget : state) {
    // In doubt a key is kept secret.
    const bool may_have_keyboard = active == nullptr || active->path == window_of(widget->path);
    if (widget->role == Role::password && may_have_keyboard && !widget->is(Property::disabled) &&
        !widget->is(Property::hidden))
      fields.push_back(widget.get());
  }
  std::ranges::stable_sort(fields, {}, [](const Widget* field) {
    const Rectangle box = geometry_of(*field).value_or(Rectangle{});
    return std::pair(box.y, box.x);
  });
  const auto last = std::ranges::find(fields, last_password_, &Widget::path);
  return fields.empty() ? nullptr : last == fields.end() || *last == fields.back() ? fields.front() : last[1];
}

void Typist::note_in_password(const Gesture& key, const Widget& field) {
  field_ = last_password_ = field.path;
  const bool replaces =
      std::exchange(is_all_selected_, key.chord == "Ctrl+A") || key.chord == "Ctrl+BackSpace";
  notebook_.set_text(field, after_key(replaces ? "" : notebook_.text_of(field), key));
}

bool Typist::note(const Gesture& input, const State& before, const State& after) {
  const Widget* known = field_in(before);
  const bool is_password = known != nullptr && known->role == Role::password;
  // A form may show how strong the password is in another field.
  if (const Widget* field = is_password ? nullptr : edited_field(input, before, after)) {
    field_ = field->path;
    notebook_.set_text(*field, field->role == Role::editor ? notebook_.text_of(*field) + input.text
                                                           : without_version_marks(content_of(*field)));
    return true;
  }
  const Widget* password = input.kind == Gesture::Kind::key ? password_field(before) : nullptr;
  if (password != nullptr) note_in_password(input, *password);
  // A field may refuse a character.
  return password != nullptr || known != nullptr;
}

}  // namespace dart

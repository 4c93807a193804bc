#pragma once

#include "platform/spy/gesture.h"
#include "platform/spy/notebook.h"

namespace dart {

// Tells from two states which field some input went to, since no toolkit is asked where its focus is.
class Typist {
 public:
  explicit Typist(Notebook& notebook) : notebook_(notebook) {}

  // Whether the key goes to the application as it is, to become part of a `type` step.
  [[nodiscard]] bool is_typing(const Gesture& key, const State& state) const;

  // After such a key, or a click in a field. False if no field took it.
  bool note(const Gesture& input, const State& before, const State& after);

  // The field that has the keyboard, if that is known.
  [[nodiscard]] const Widget* field_in(const State& state) const;
  void set_field(std::string path) { field_ = std::move(path); }

 private:
  [[nodiscard]] const Widget* edited_field(const Gesture& input, const State& before,
                                           const State& after) const;
  [[nodiscard]] const Widget* password_field(const State& state) const;
  void note_in_password(const Gesture& key, const Widget& field);

  Notebook& notebook_;
  std::string field_;
  std::string last_password_;
  bool is_all_selected_ = false;
};

// What is typed blind: the text after a key that types, or BackSpace.
std::string after_key(std::string text, const Gesture& key);

}  // namespace dart

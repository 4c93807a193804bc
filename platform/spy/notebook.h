#pragma once

#include <functional>
#include <map>
#include <string>

#include "engine/gui/event.h"
#include "engine/gui/state.h"

namespace dart {

// The values of environment variables that are kept secret, by name.
using Secrets = std::map<std::string, std::string>;

// Writes what a person does down as steps. All that they type into one field in a row is one step, and a
// password becomes the name of a variable.
class Notebook {
 public:
  // `tell` gets each step once it is complete.
  Notebook(Secrets secrets, std::function<void(Event)> tell)
      : secrets_(std::move(secrets)), tell_(std::move(tell)) {}

  void add(Event step);
  // The field now has this text. For an editor, it is what has been typed at the cursor.
  void set_text(const Widget& field, std::string text);
  // The window changed though nobody did anything.
  void note_wait(const std::string& window);
  // Completes the step that is being typed, and any wait after it.
  void flush();

  // Empty unless that is the field which is being typed in.
  [[nodiscard]] std::string text_of(const Widget& field) const { return field.path == field_ ? text_ : ""; }
  [[nodiscard]] const std::string& field() const { return field_; }
  [[nodiscard]] const Sequence& steps() const { return steps_; }
  [[nodiscard]] const Secrets& secrets() const { return secrets_; }
  [[nodiscard]] std::string without_secrets(std::string_view text) const;

 private:
  void write(Verb verb, const std::string& widget, const std::string& argument);
  void keep_secret(const std::string& text);

  Secrets secrets_;
  std::function<void(Event)> tell_;
  Sequence steps_;
  std::string field_;
  std::string text_;
  bool is_secret_ = false;
  std::string waited_in_;
};

}  // namespace dart

#include "platform/spy/notebook.h"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "engine/gui/path.h"
#include "engine/support/regex.h"

namespace dart {
namespace {

bool speaks_of_secrets(const std::string& name) {
  static const Regex words("passw|passphrase|passcode|secret|token|api.?key|(^|[^a-z])(pass|pin)($|[^a-z])",
                           Regex::Case::insensitive);
  return !words.find_all(name).empty();
}

// A variable that is called like a secret and has that value, or nothing.
std::string variable_holding(std::string_view value) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    std::string name(text.substr(0, text.find('=')));
    if (text == name + '=' + std::string(value) && speaks_of_secrets(name)) return name;
  }
  return {};
}

}  // namespace

void Notebook::add(Event step) {
  flush();
  write(step.verb(), step.widget(), step.argument());
}

void Notebook::set_text(const Widget& field, std::string text) {
  if (field.path != field_) {
    flush();
    is_secret_ = false;
  }
  field_ = field.path;
  text_ = std::move(text);
  // A field that can show its password is a plain one while it does.
  is_secret_ = is_secret_ || field.role == Role::password ||
               (field.role == Role::field && speaks_of_secrets(std::string(last_segment(field.path)) + ' ' +
                                                               std::string(field.get(Property::label))));
}

void Notebook::note_wait(const std::string& window) {
  if (waited_in_.empty()) waited_in_ = window;
}

void Notebook::flush() {
  if (!field_.empty() && is_secret_) keep_secret(text_);
  if (!field_.empty()) write(Verb::type, std::exchange(field_, {}), text_);
  if (!waited_in_.empty()) write(Verb::wait, std::exchange(waited_in_, {}), "");
}

void Notebook::keep_secret(const std::string& text) {
  const auto is_it = [&](const auto& entry) {
    return entry.second == text || text == "${" + entry.first + "}";
  };
  if (text.empty() || std::ranges::any_of(secrets_, is_it)) return;
  std::string name = variable_holding(text);
  for (int number = 1; name.empty() || secrets_.contains(name); ++number)
    name = number == 1 ? "DART_CI_PASSWORD" : "DART_CI_PASSWORD_" + std::to_string(number);
  secrets_[name] = text;
}

std::string Notebook::without_secrets(std::string_view text) const {
  std::string safe;
  for (std::string_view rest = text; !rest.empty();) {
    // The longest, since a mistyped password may be the start of the right one.
    const Secrets::value_type* found = nullptr;
    for (const auto& secret : secrets_) {
      if (rest.starts_with(secret.second) &&
          (found == nullptr || secret.second.size() > found->second.size()))
        found = &secret;
    }
    safe += found == nullptr ? std::string(1, rest.front()) : "${" + found->first + "}";
    rest.remove_prefix(found == nullptr ? 1 : found->second.size());
  }
  return safe;
}

void Notebook::write(Verb verb, const std::string& widget, const std::string& argument) {
  tell_(steps_.emplace_back(verb, without_secrets(widget),
                            verb == Verb::type ? without_secrets(argument) : argument));
}

}  // namespace dart

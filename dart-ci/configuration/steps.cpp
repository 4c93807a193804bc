#include "dart-ci/configuration/steps.h"

#include <algorithm>
#include <cctype>
#include <format>

#include "dart-ci/configuration/suggestion.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {

static_assert(verb_names.front() == name_of(Verb::start));

std::string checked_name(const std::string& name) {
  const auto is_allowed = [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '-' || byte == '_';
  };
  if (name.empty() || !std::ranges::all_of(name, is_allowed))
    throw Error("{} cannot be a name: use letters, digits, - and _", quote(name));
  return name;
}

std::string read_name(const Value& value) { return value.parsed(checked_name); }

Event read_step(const Value& value) {
  const std::string verb = value.text().substr(0, value.text().find(' '));
  if (std::ranges::count(user_verb_names, verb) == 0) {
    value.fail(std::format("a step cannot begin with {}. {}", quote(verb), suggest(verb, user_verb_names)));
  }
  return value.parsed(Event::parse);
}

}  // namespace dart

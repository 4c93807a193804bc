#include "engine/gui/event.h"

#include <memory>
#include <mutex>
#include <unordered_map>

#include "engine/support/error.h"
#include "engine/support/hash.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {

Event::Event() {
  static const Data nothing;
  data_ = &nothing;
}

Event::Event(Verb verb, std::string_view widget, std::string_view argument) {
  std::string id = std::string(name_of(verb)).append(" ").append(widget);
  if (verb == Verb::type || !argument.empty()) id.append(" ").append(quote(argument));

  static std::mutex mutex;
  static std::unordered_map<std::string, Data> interned;
  const std::scoped_lock lock(mutex);
  const auto [entry, is_new] = interned.try_emplace(id);
  if (is_new) entry->second = {id, verb, std::string(widget), std::string(argument), hash_of(id)};
  data_ = &entry->second;
}

Event Event::parse(std::string_view id) {
  const std::size_t space = id.find(' ');
  const auto verb = named<Verb>(id.substr(0, space));
  if (!verb || space == std::string_view::npos || trim(id.substr(space)).empty() ||
      trim(id.substr(space)).starts_with('"')) {
    throw Error("{} is not an event: write a verb and a widget's path, as in `click Main/OK`", quote(id));
  }
  const std::string_view rest = id.substr(space + 1);
  // A quotation mark inside a path has a backslash before it, so this one can only start the argument.
  const std::size_t argument = rest.find(" \"");
  if (argument == std::string_view::npos) return {*verb, rest};
  const std::size_t backslashes = rest.size() - 2 - rest.find_last_not_of('\\', rest.size() - 2);
  if (!rest.ends_with('"') || argument + 2 == rest.size() || backslashes % 2 == 1) {
    throw Error("the text in the event {} has no closing quotation mark", quote(id));
  }
  return {*verb, rest.substr(0, argument), unquote(rest.substr(argument + 1))};
}

}  // namespace dart

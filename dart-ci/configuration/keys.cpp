#include "dart-ci/configuration/keys.h"

#include <algorithm>
#include <format>
#include <map>
#include <string>

#include "dart-ci/configuration/suggestion.h"
#include "engine/support/text.h"

namespace dart {
namespace {

using ValuesByPath = std::map<std::string, Value, std::less<>>;

// `prefix` is empty, or ends with a dot.
std::vector<std::string_view> names_under(std::string_view prefix, const std::vector<Key>& table) {
  std::vector<std::string_view> names;
  for (const Key& key : table) {
    if (!key.path.starts_with(prefix)) continue;
    const std::string_view name = split(key.path.substr(prefix.size()), '.').front();
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names;
}

// A key that is right for another section is usually indented wrongly.
std::string advice_on(const std::string& name, const std::vector<std::string_view>& names,
                      const std::vector<Key>& table) {
  if (!nearest_choice(name, names)) {
    for (const Key& key : table) {
      const std::string path = std::format(".{}.", key.path);
      const std::size_t at = path.find("." + name + ".");
      if (at == std::string::npos || name.find('.') != std::string::npos) continue;
      return at == 0 ? "It belongs at the top level: check its indentation"
                     : std::format("It belongs under `{}`: check its indentation", path.substr(1, at - 1));
    }
  }
  return suggest(name, names);
}

void collect(const Value& mapping, const std::string& prefix, const std::vector<Key>& table,
             ValuesByPath& values) {
  const std::vector<std::string_view> names = names_under(prefix, table);
  for (const auto& [key, value] : mapping.entries()) {
    if (std::ranges::count(names, key.text()) == 0) {
      key.fail(std::format("unknown key {}. {}", quote(key.text()), advice_on(key.text(), names, table)));
    }
    const std::string path = prefix + key.text();
    const bool is_section = !names_under(path + ".", table).empty();
    if (is_section) collect(value, path + ".", table, values);
    if (is_section || !value.is_empty()) values.emplace(path, value);
  }
}

}  // namespace

void read_keys(const Value& mapping, const std::vector<Key>& table) {
  ValuesByPath values;
  collect(mapping, "", table, values);
  for (const Key& key : table) {
    if (const auto found = values.find(key.path); found != values.end()) {
      key.read(found->second);
    } else if (key.required) {
      mapping.fail(std::format("`{}` is missing: add it", key.path));
    }
  }
}

}  // namespace dart

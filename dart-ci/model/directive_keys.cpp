
#include <array>
#include <format>

#include "dart-ci/model/sections.h"
#include "engine/support/text.h"

namespace dart {
namespace {

using model::Directive;
using model::Directives;

constexpr auto coverable = std::to_array<std::string_view>(
    {"states", "transitions", "pairs", "stimuli", "vertices", "edges", "requirements"});
constexpr auto projectable =
    std::to_array<std::string_view>({"states", "transitions", "pairs", "projection"});

void read_directive(const Value& item, std::vector<Directive>& cover) {
  if (item.kind() != YamlNode::Kind::mapping) {
    cover.push_back({std::string(coverable[item.choice(coverable)]), {}, item.place()});
    return;
  }
  for (const auto& [what, variables] : item.entries()) {
    const std::string_view kind = projectable[what.choice(projectable)];
    cover.push_back({std::string(kind == "projection" ? "states" : kind), variables.list(&Value::text),
                     variables.place()});
  }
}

std::uint64_t read_count(const Value& value, std::uint64_t most) {
  const std::string expected = std::format("a whole number from 1 to {}", most);
  const std::uint64_t count = value.count(expected);
  if (count < 1 || count > most) value.fail(std::format("found {}, but expected {}", count, expected));
  return count;
}

auto adding_to(std::vector<model::Source>& sources) {
  return [&sources](const Value& list) {
    for (const Value& item : list.items()) sources.push_back(read_source(item));
  };
}

}  // namespace

std::vector<Key> directive_keys(Directives& directives) {
  Directives& to = directives;
  const auto read_cover = [&to](const Value& list) {
    for (const Value& item : list.items()) read_directive(item, to.cover);
  };
  return {{"definitions", adding_to(to.definitions)},
          {"cover", read_cover},
          {"constraints.forbid", adding_to(to.forbidden)},
          {"constraints.end", adding_to(to.ends)},
          {"constraints.length",
           [&to](const Value& value) { to.length = read_count(value, model::longest_test); }},
          {"generator", [&to](const Value& value) { to.generator = value.choice<model::Generator>(); }},
          {"seed", [&to](const Value& value) { to.seed = value.count(); }},
          {"steps", [&to](const Value& value) { to.steps = read_count(value, 1'000'000); }},
          {"attempts", [&to](const Value& value) { to.attempts = read_count(value, 1000); }}};
}

}  // namespace dart

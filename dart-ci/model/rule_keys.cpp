
#include <algorithm>
#include <cctype>
#include <charconv>
#include <format>
#include <set>

#include "dart-ci/configuration/suggestion.h"
#include "dart-ci/model/sections.h"
#include "engine/model/machine/scope.h"
#include "engine/support/text.h"

namespace dart {
namespace {

using model::Datum;
using model::Domain;
using model::Rules;
using model::Variable;
using Kind = YamlNode::Kind;

constexpr std::size_t most_variables = 1000;

std::string read_word(const Value& value, std::string_view also_allowed) {
  const std::string& word = value.text();
  const auto is_allowed = [&](unsigned char byte) {
    return std::isalnum(byte) != 0 || also_allowed.find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (word.empty() || !std::ranges::all_of(word, is_allowed))
    value.fail(std::format("{} cannot be a name: use letters, digits and {}", quote(word), also_allowed));
  return word;
}

// One that scripts can use.
std::string read_identifier(const Value& value, const Rules& rules) {
  std::string name = read_word(value, "_");
  static model::Interpreter scratch;
  try {
    scratch.compile({"var " + name}, model::Interpreter::Form::local);
    if (scratch.has(name)) throw Error("it is built in");
  } catch (const Error&) {
    value.fail(quote(name) + " cannot be a name in JavaScript: choose another");
  }
  const auto is_it = [&](const Variable& variable) { return model::family_of(variable.name) == name; };
  if (std::ranges::any_of(rules.variables, is_it) || std::ranges::any_of(rules.outputs, is_it))
    value.fail(quote(name) + " is the name of a variable already: choose another");
  return name;
}

Domain read_domain(const Value& value) {
  using namespace std::string_view_literals;
  if (value.kind() == Kind::list) {
    const auto values = value.list([](const Value& item) { return Datum::parse(item.text()); });
    if (values.empty()) value.fail("the list has no values: add some");
    if (std::set(values.begin(), values.end()).size() != values.size())
      value.fail("the list has a value twice: remove one");
    return Domain(values);
  }
  if (value.is("boolean") || value.is("bool")) return Domain({Datum::parse("false"), Datum::parse("true")});
  const std::string_view text = value.kind() == Kind::text ? value.text() : ""sv;
  const std::size_t dots = text.find("..");
  const auto read_bound = [&](std::string_view digits) {
    std::int32_t bound = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), bound);
    if (dots == std::string_view::npos || error != std::errc() || end != digits.end()) {
      value.fail(std::format(
          "found {}, but expected whole numbers of up to 9 digits as in 0..9, `boolean`, or a list "
          "as in [open, closed]",
          quote(text)));
    }
    return bound;
  };
  const std::int64_t lowest = read_bound(trim(text.substr(0, dots)));
  const std::int64_t highest = read_bound(trim(text.substr(dots + 2)));
  if (lowest > highest) value.fail("the range is empty: put the lower number first");
  return {lowest, highest};
}

void read_variables(const Value& mapping, Rules& rules) {
  for (const auto& [key, value] : mapping.entries()) {
    Variable variable{read_identifier(key, rules)};
    std::optional<Domain> members;
    if (value.kind() != Kind::mapping) {
      variable.domain = read_domain(value);
    } else {
      read_keys(value, {{"values", [&](auto& values) { variable.domain = read_domain(values); }, true},
                        {"for", [&](auto& names) { members = read_domain(names); }},
                        {"hidden", [&](auto& flag) {
                           variable.kind = flag.flag() ? VariableKind::hidden : VariableKind::state;
                         }}});
    }
    if (rules.variables.size() + (members ? members->size() : 1) > most_variables)
      value.fail(std::format("the model is over the limit of {} variables", most_variables));
    if (!members) rules.variables.push_back(variable);
    for (model::Cell member = 0; members && member < members->size(); ++member) {
      const std::string name = members->at(member).to_text();
      if (name.empty() || name.find_first_of(" \t\n=/\\\"<&") != std::string::npos)
        value.fail(quote(name) + " cannot be part of a variable's name: use letters, digits and _");
      rules.variables.push_back({variable.name + '.' + name, variable.domain, variable.kind});
    }
  }
}

void read_outputs(const Value& mapping, Rules& rules) {
  for (const auto& [key, value] : mapping.entries()) {
    std::string name = read_identifier(key, rules);
    rules.outputs.push_back(
        {std::move(name), value.is("any") ? Domain() : read_domain(value), VariableKind::output});
  }
}

std::vector<model::Cell> usual_start(Rules& rules) {
  std::vector<model::Cell> cells;
  for (Variable& variable : rules.variables)
    cells.push_back(variable.domain.cell_for(Datum::parse("0")).value_or(0));
  return cells;
}

void read_start_values(const Value& mapping, const std::string& prefix, Rules& rules, Rules::Start& start) {
  for (const auto& [key, value] : mapping.entries()) {
    const std::string name = prefix + key.text();
    if (value.kind() == Kind::mapping) {
      read_start_values(value, name + '.', rules, start);
      continue;
    }
    std::vector<std::string_view> names;
    bool is_known = false;
    for (std::size_t index = 0; index < rules.variables.size(); ++index) {
      Variable& variable = rules.variables[index];
      names.push_back(variable.name);
      if (variable.name != name && model::family_of(variable.name) != name) continue;
      const auto cell = variable.domain.cell_for(Datum::parse(value.text()));
      if (!cell)
        value.fail(
            std::format("{} is out of its range ({})", quote(value.text()), variable.domain.to_text()));
      start.cells[index] = *cell;
      is_known = true;
    }
    if (!is_known) key.fail(std::format("there is no variable {}. {}", quote(name), suggest(name, names)));
  }
}

void read_start(std::string name, const Value& mapping, Rules& rules) {
  Rules::Start start{std::move(name), usual_start(rules)};
  read_start_values(mapping, "", rules, start);
  rules.starts.push_back(std::move(start));
}

void read_starts(const Value& mapping, Rules& rules) {
  if (!rules.starts.empty()) mapping.fail("there is a `start` too: keep one of the two");
  for (const auto& [name, values] : mapping.entries()) read_start(read_word(name, "_-"), values, rules);
}

model::Source read_effect(const Value& value) {
  // A list would otherwise let a line that begins with a bracket continue the one before it.
  std::string text;
  for (const Value& item : value.items()) text += item.text() + "\n;";
  return {text, value.place()};
}

Rules::Outcome read_outcome(const Value& name, const Value& value) {
  Rules::Outcome outcome{read_word(name, "_-")};
  if (value.kind() != Kind::mapping) {
    outcome.effect = read_effect(value);
    return outcome;
  }
  const auto read_guard = [&](const Value& guard) {
    outcome.otherwise = guard.is("otherwise");
    if (!outcome.otherwise) outcome.guard = read_source(guard);
  };
  read_keys(value,
            {{"guard", read_guard}, {"effect", [&](auto& effect) { outcome.effect = read_effect(effect); }}});
  return outcome;
}

Rules::Rule read_rule(const Value& name, const Value& value, const Rules& rules) {
  Rules::Rule rule{read_word(name, "_-"), value.place()};
  if (rule.name == start_call) name.fail("`start` is what begins each test: choose another name");
  if (value.kind() != Kind::mapping) {
    rule.effect = read_effect(value);
    return rule;
  }
  const auto read_parameters = [&](const Value& mapping) {
    for (const auto& [key, values] : mapping.entries())
      rule.parameters.push_back({read_identifier(key, rules), read_domain(values)});
  };
  const auto read_outcomes = [&](const Value& mapping) {
    for (const auto& [key, body] : mapping.entries()) rule.outcomes.push_back(read_outcome(key, body));
  };
  read_keys(value, {{"parameters", read_parameters},
                    {"guard", [&](auto& guard) { rule.guard = read_source(guard); }},
                    {"effect", [&](auto& effect) { rule.effect = read_effect(effect); }},
                    {"outcomes", read_outcomes}});
  return rule;
}

}  // namespace

std::vector<Key> rule_keys(Rules& rules) {
  const auto read_stimuli = [&rules](const Value& mapping) {
    for (const auto& [name, value] : mapping.entries()) rules.rules.push_back(read_rule(name, value, rules));
  };
  return {{"name", [&rules](auto& value) { rules.name = printable(value.text()); }},
          {"variables", [&rules](auto& value) { read_variables(value, rules); }},
          {"outputs", [&rules](auto& value) { read_outputs(value, rules); }},
          {"start", [&rules](auto& value) { read_start("", value, rules); }},
          {"starts", [&rules](auto& value) { read_starts(value, rules); }},
          {"stimuli", read_stimuli}};
}

void complete_rules(Rules& rules, const Value& file) {
  if (rules.rules.empty()) file.fail("the model has no `stimuli`: add some");
  if (rules.variables.empty() && rules.outputs.empty()) file.fail("the model has no `variables`: add some");
  if (rules.starts.empty()) rules.starts.push_back({"", usual_start(rules)});
}

}  // namespace dart

#include "dart-ci/configuration/guidance.h"

#include <algorithm>
#include <format>

#include "dart-ci/configuration/keys.h"
#include "engine/gui/path.h"
#include "engine/support/text.h"

namespace dart {
namespace {

std::string read_pattern(const Value& value) {
  std::string pattern(trim(value.text()));
  if (pattern.empty()) value.fail("the pattern is empty: write a widget's path, as in Main/File/Save");
  return pattern;
}

std::vector<Condition> read_conditions(const Value& list) {
  return list.list([](const Value& value) { return value.parsed(Condition::parse); });
}

std::vector<Condition> read_earlier_conditions(const Value& list) {
  std::vector<Condition> conditions = read_conditions(list);
  if (std::ranges::count(conditions, Condition::Test::changes, &Condition::test) > 0)
    list.fail("nothing has changed before the event: put that condition under `after`");
  return conditions;
}

}  // namespace

void read_renamed(const Value& mapping, OracleSettings& oracle) {
  for (const auto& [pattern, value] : mapping.entries()) {
    const std::string name(trim(value.text()));
    if (last_segment(name).empty() || name.starts_with('/') ||
        name.find_first_of("*\"\n\t") != std::string::npos)
      value.fail(quote(name) + " cannot name a widget: write a name or a whole path, with no * or \"");
    oracle.corrections.push_back({read_pattern(pattern), name});
  }
}

void read_dropped(const Value& list, OracleSettings& oracle) {
  for (const Value& item : list.items()) oracle.corrections.push_back({read_pattern(item)});
}

void read_classes(const Value& mapping, Guidance& guidance) {
  for (const auto& [pattern, kind] : mapping.entries())
    guidance.classes.emplace_back(read_pattern(pattern), kind.choice<EventClass>());
}

void read_fixed_text(const Value& mapping, Configuration& configuration) {
  for (const auto& [pattern, value] : mapping.entries()) {
    const std::vector<std::string> texts = value.list(&Value::text);
    if (texts.empty()) value.fail("no text is given: write some, or \"\" for none");
    configuration.tests.guidance.text.emplace_back(read_pattern(pattern), texts);
    for (const std::string& text : texts)
      configuration.application.typed_text.emplace("corrections.text", text);
  }
}

ForbiddenSequence read_forbidden(const Value& value) {
  // As in a test's name.
  constexpr std::string_view separator = " > ";
  std::vector<std::string> events;
  for (const Value& item : value.items()) {
    std::string text = read_pattern(item);
    replace_all(text, separator, "\n");
    for (const std::string_view event : split(text, '\n')) events.emplace_back(trim(event));
  }
  if (events.size() < 2 || events.size() > ForbiddenSequence::longest ||
      events.front() == ForbiddenSequence::gap || events.back() == ForbiddenSequence::gap) {
    value.fail(
        std::format("a sequence has from 2 to {} events, as in `click Main/Lock > click Main/Erase`, and "
                    "`...` only between "
                    "them. To forbid one event, put it under tests.skip",
                    ForbiddenSequence::longest));
  }
  return {join(events, separator), events};
}

Expectation read_expectation(const Value& mapping) {
  Expectation expectation;
  read_keys(mapping,
            {
                {"event", [&](auto& value) { expectation.event = read_pattern(value); }, true},
                {"when", [&](auto& value) { expectation.when = read_earlier_conditions(value); }},
                {"before", [&](auto& value) { expectation.before = read_earlier_conditions(value); }},
                {"after", [&](auto& value) { expectation.after = read_conditions(value); }},
            });
  if (expectation.before.empty() && expectation.after.empty())
    mapping.fail("it expects nothing: add `after` or `before`, as in `after: \"*/Paste is enabled\"`");
  return expectation;
}

}  // namespace dart

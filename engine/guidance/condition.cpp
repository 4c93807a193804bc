#include "engine/guidance/condition.h"

#include <algorithm>

#include "engine/gui/normaliser.h"
#include "engine/gui/path.h"
#include "engine/gui/patterns.h"
#include "engine/support/error.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart {
namespace {

using Test = Condition::Test;

constexpr std::size_t longest_quotation = 120;

bool take_ending(std::string_view& text, std::string_view words) {
  if (!text.ends_with(words) || !text.substr(0, text.size() - words.size()).ends_with(' ')) return false;
  text = trim(text.substr(0, text.size() - words.size()));
  return true;
}

bool take_is(std::string_view& text, Condition& condition) {
  if (take_ending(text, "is not")) {
    condition.negated = !condition.negated;
    return true;
  }
  return take_ending(text, "is");
}

// `is enabled`, `is not checked`, `is 3`.
bool take_adjective(std::string_view& text, Condition& condition) {
  const std::string_view word = text.substr(text.rfind(' ') + 1);
  const auto flag = named<Property>(word == "enabled" ? "disabled" : word);
  condition.test = Test::equals;
  if (word == "there" || word == "missing" || flag == Property::hidden) {
    condition.test = Test::is_there;
    condition.negated = word != "there";
  } else if (flag && is_flag(*flag)) {
    condition.property = flag;
    condition.negated = word != "enabled";
  } else if (word.find_first_not_of("0123456789.-") == std::string_view::npos) {
    condition.operand = word;
  } else if (word != "empty") {
    return false;
  }
  return take_ending(text, word) && take_is(text, condition);
}

// Leaves the subject in `text`. False if it does not end in a predicate.
bool take_predicate(std::string_view& text, Condition& condition) {
  // A quotation mark inside a path has a backslash before it.
  if (const std::size_t quoted = text.find(" \""); quoted != std::string_view::npos) {
    if (!text.ends_with('"') || quoted + 2 == text.size()) return false;
    condition.operand = unquote(text.substr(quoted + 1));
    text = trim(text.substr(0, quoted));
    condition.negated = take_ending(text, "does not contain");
    condition.test = condition.negated || take_ending(text, "contains") ? Test::contains : Test::equals;
    return condition.test == Test::contains || take_is(text, condition);
  }
  condition.negated = take_ending(text, "does not change");
  condition.test = Test::changes;
  return condition.negated || take_ending(text, "changes") || take_adjective(text, condition);
}

std::string value_of(const Widget* widget, const Condition& condition) {
  if (widget == nullptr) return {};
  if (condition.property) return without_version_marks(widget->get(*condition.property));
  const bool holds_text = widget->is(Property::text) || widget->role == Role::field ||
                          widget->role == Role::editor || widget->role == Role::label;
  return without_version_marks(widget->get(holds_text                    ? Property::text
                                           : widget->is(Property::value) ? Property::value
                                                                         : Property::label));
}

// A caption has the words of the control beside it, and is meant only if there is no such control.
std::vector<const Widget*> subjects_of(const Condition& condition, const State& state,
                                       const Renames& renames) {
  std::vector<const Widget*> subjects;
  for (const auto& widget : state) {
    if (!widget->is(Property::hidden) && names_widget(condition.widget, widget->path, state, renames))
      subjects.push_back(widget.get());
  }
  const auto is_caption = [&](const Widget* widget) {
    return widget->role == Role::label && !matches(condition.widget, widget->path);
  };
  if (!std::ranges::all_of(subjects, is_caption)) std::erase_if(subjects, is_caption);
  return subjects;
}

}  // namespace

Condition Condition::parse(std::string_view written) {
  std::string_view rest = trim(written);
  Condition condition{.text = std::string(rest)};
  if (!take_predicate(rest, condition) || rest.empty()) {
    throw Error(
        "{} is not a condition. Write a widget's path, and then `is` or `is not` with one of enabled, "
        "checked, selected, read-only, expanded, there, empty or \"some text\"; or `contains \"some text\"`, "
        "`does not contain \"some text\"`, `changes` or `does not change`",
        quote(written));
  }
  const std::size_t colon = rest.rfind(':');
  if (colon != std::string_view::npos && !condition.property) {
    condition.property = named<Property>(rest.substr(colon + 1));
    if (condition.property) rest = rest.substr(0, colon);
  }
  condition.widget = rest;
  return condition;
}

std::optional<Breach> find_breach(const Condition& condition, const State& state, const State& before,
                                  const Renames& renames) {
  const std::vector<const Widget*> subjects = subjects_of(condition, state, renames);
  if (subjects.empty()) {
    const bool is_as_stated = condition.test == Test::is_there && condition.negated;
    return is_as_stated ? std::nullopt : std::optional(Breach{"", "there is no such widget"});
  }
  for (const Widget* widget : subjects) {
    const std::string value = value_of(widget, condition);
    const bool passes = condition.test == Test::is_there ? true
                        : condition.test == Test::equals ? value == condition.operand
                        : condition.test == Test::contains
                            ? value.find(condition.operand) != std::string::npos
                            : value != value_of(before.find(widget->path), condition);
    if (passes != condition.negated) continue;
    const std::string found = condition.test == Test::is_there ? "there"
                              : condition.property && is_flag(*condition.property)
                                  ? (value.empty() ? "not " : "") + std::string(name_of(*condition.property))
                                  : quote(first_bytes(value, longest_quotation));
    return Breach{widget->path, current_path(widget->path, renames) + " is " + found};
  }
  return std::nullopt;
}

}  // namespace dart

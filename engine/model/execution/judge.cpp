#include "engine/model/execution/judge.h"

#include <algorithm>
#include <ranges>

#include "engine/model/machine/scope.h"
#include "engine/support/error.h"
#include "engine/support/names.h"
#include "engine/support/text.h"

namespace dart::model {

Judge::Judge(const ModelOutline& outline, const Checks& checks) {
  for (const ModelOutline::Variable& variable : outline.variables) kinds_[variable.name] = variable.kind;
  if (!checks.empty()) interpreter_.emplace();
  // A member's own check comes after its family's, and so replaces it.
  for (const auto& [name, source] : checks) {
    const Interpreter::Script* script = &interpreter_->compile(source, Interpreter::Form::strict);
    bool is_used = false;
    for (const std::string& variable : std::views::keys(kinds_)) {
      if (variable != name && family_of(variable) != name) continue;
      checks_[variable] = script;
      is_used = true;
    }
    if (!is_used) {
      throw Error("{}: the model has no such variable. It has {}", source.place,
                  join(std::views::keys(kinds_), ", "));
    }
  }
}

void Judge::check_names(const Values& observed) const {
  for (const std::string& variable : std::views::keys(observed)) {
    if (kinds_.contains(variable)) continue;
    throw Error("the testing interface gave a value for {}, which is no variable of the model. Those are {}",
                quote(variable), join(std::views::keys(kinds_), ", "));
  }
  for (const auto& [variable, kind] : kinds_) {
    if (kind != VariableKind::state || observed.contains(variable)) continue;
    throw Error(
        "the testing interface gave no value for {}. It must give every variable after every step, except "
        "those "
        "with `hidden: true`",
        variable);
  }
}

std::vector<Difference> Judge::compare(const Values& expected, const Values& observed) {
  std::vector<Difference> differences;
  for (const auto& [variable, value] : expected) {
    const auto seen = observed.find(variable);
    const auto kind = kinds_.find(variable);
    if (seen == observed.end() && kind != kinds_.end() && kind->second == VariableKind::hidden) continue;
    const std::string actual = seen == observed.end() ? "(not given)" : seen->second;
    bool agrees = actual == value;
    if (const auto check = checks_.find(variable); check != checks_.end() && seen != observed.end()) {
      interpreter_->set("expected", Datum::parse(value));
      interpreter_->set("observed", Datum::parse(actual));
      agrees = interpreter_->test(*check->second);
    }
    if (!agrees)
      differences.push_back(
          {Difference::Kind::changed, variable, std::string(name_of(Property::value)), value, actual});
  }
  return differences;
}

Judge::Verdict Judge::judge(const AllowedOutcomes& allowed, const Values& before, const Values& observed) {
  check_names(observed);
  static const std::vector<Values> no_outputs(1);
  std::optional<Verdict> nearest;
  for (std::uint32_t outcome = 0; outcome < allowed.size(); ++outcome) {
    const Values state = with_changes(before, allowed[outcome].changes);
    for (const Values& outputs : allowed[outcome].outputs.empty() ? no_outputs : allowed[outcome].outputs) {
      std::vector<Difference> differences = compare(with_changes(state, outputs), observed);
      if (differences.empty()) return {outcome};
      if (!nearest || differences.size() < nearest->differences.size()) {
        nearest = {outcome, std::move(differences)};
      } else if (differences.size() == 1 &&
                 differences.front().widget == nearest->differences.front().widget) {
        nearest->differences.front().expected += " or " + differences.front().expected;
      }
    }
  }
  return *nearest;
}

Difference complaint(Event event, std::string text) {
  return {Difference::Kind::changed, stimulus_of(event).id(), "answer", "ok", std::move(text)};
}

}  // namespace dart::model

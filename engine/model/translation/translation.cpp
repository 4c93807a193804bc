#include "engine/model/translation/translation.h"

#include <algorithm>
#include <cctype>
#include <format>
#include <optional>
#include <set>

#include "engine/documents/suite_records.h"
#include "engine/model/execution/placeholders.h"
#include "engine/model/machine/datum.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace dart::model {
namespace {

// As a value in trace.xml.
std::string attribute_text(std::string text) {
  for (const auto& [from, to] : {std::pair{"\\", "\\\\"},
                                 {"&", "&amp;"},
                                 {"<", "&lt;"},
                                 {"\"", "&quot;"},
                                 {"\n", "\\n"},
                                 {"\t", "\\t"}})
    replace_all(text, from, to);
  return text;
}

std::string identifier_for(std::string name) {
  std::erase_if(name, [](unsigned char byte) { return std::isalnum(byte) == 0; });
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name.front())) != 0) return "Model" + name;
  name.front() = static_cast<char>(std::toupper(name.front()));
  return name + "Model";
}

class Translator {
 public:
  Translator(const Suite& suite, const Translation& translation)
      : suite_(suite), outline_(*suite.model), code_(translation), parts_(translation.parts) {
    check_variables();
  }

  std::string run() {
    std::string tests;
    for (const StepIndex step : in_reading_order(suite_)) {
      if (!suite_[step].is_test()) continue;
      const std::string steps = steps_text(suite_.path_to(step), {});
      tests += fill(
          parts_.test,
          {{"suite", identifier_for(outline_.name)}, {"id", to_text(suite_[step].id)}, {"steps", steps}});
    }
    const std::string head = std::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>{}<trace dart-ci-format="{}">{}<run application="{}" baseline="{}" level="complete-visible"/>{}<version of="translation" is="{}"/>{})",
        '\n', document_format, '\n', attribute_text(outline_.name), attribute_text(outline_.digest), '\n',
        attribute_text(code_.name), '\n');
    return fill(parts_.file, {{"suite", identifier_for(outline_.name)},
                              {"head", literal(head)},
                              {"prologue", code_.prologue},
                              {"fixture", code_.fixture},
                              {"teardown", code_.teardown},
                              {"readings", for_variables(parts_.reading, code_.variables)},
                              {"checks", for_variables(parts_.check, code_.checks)},
                              {"routines", routines_},
                              {"tests", tests}});
  }

 private:
  void check_variables() const {
    for (const auto& [name, kind, range] : outline_.variables) {
      if (kind == VariableKind::hidden || code_.variables.contains(name)) continue;
      throw Error("{}: `variables` has no code for {}: add it, or give the variable `hidden: true`",
                  code_.place, name);
    }
    for (const auto* table : {&code_.variables, &code_.checks}) {
      for (const auto& [name, code] : *table) {
        if (std::ranges::count(outline_.variables, name, &ModelOutline::Variable::name) == 0)
          throw Error("{}: there is code for {}, which is no variable of the model", code_.place,
                      quote(name));
      }
    }
  }

  [[nodiscard]] std::string literal(std::string text) const {
    if (parts_.quoting == Template::Quoting::c) return quote(text);
    replace_all(text, "'", R"('\'')");
    return '\'' + text + '\'';
  }

  [[nodiscard]] Values about(const std::string& variable) const {
    const auto index = std::ranges::find(outline_.variables, variable, &ModelOutline::Variable::name) -
                       outline_.variables.begin();
    return {{"variable", literal(variable)}, {"index", std::to_string(index)}};
  }

  [[nodiscard]] std::string for_variables(const std::string& part, const Values& table) const {
    std::string text;
    for (const auto& [variable, code] : table)
      text += fill(part, with_changes(about(variable), {{"code", code}}));
    return text;
  }

  [[nodiscard]] std::string calls_text(Event event) const {
    std::string text;
    for (const Call& call : outline_.calls_of(event)) {
      const std::string* code = row_for(code_.stimuli, call);
      if (code == nullptr && call.name == start_call) continue;
      if (code == nullptr) throw Error("{}: `stimuli` has no code for {}: add it", code_.place, call.name);
      // A name goes into the code as it is, so it must be nothing more than a name.
      const auto is_in_name = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '_' || byte == '.';
      };
      if (code->find("${stimulus}") != std::string::npos && !std::ranges::all_of(call.name, is_in_name))
        throw Error("{}: {} cannot be a name in code: give it a row of its own in `stimuli`", code_.place,
                    quote(call.name));
      Values arguments{{"stimulus", call.name}};
      for (const auto& [parameter, value] : call.arguments)
        arguments[parameter] = Datum::parse(value).kind == Datum::Kind::text ? literal(value) : value;
      if (!trim(*code).empty()) text += fill(parts_.call, {{"code", fill(trim(*code), arguments)}});
    }
    return text;
  }

  [[nodiscard]] std::string outcomes_text(const AllowedOutcomes& allowed, const Values& before) const {
    std::string text;
    for (std::size_t index = 0; index < allowed.size(); ++index) {
      const AllowedOutcome& outcome = allowed[index];
      for (const Values& outputs : outcome.outputs.empty() ? std::vector<Values>(1) : outcome.outputs) {
        std::string comparisons;
        for (const auto& [variable, value] : with_changes(with_changes(before, outcome.changes), outputs)) {
          if (code_.variables.contains(variable))
            comparisons +=
                fill(parts_.comparison, with_changes(about(variable), {{"expected", literal(value)}}));
        }
        text += fill(parts_.outcome, {{"outcome", std::to_string(index)}, {"comparisons", comparisons}});
      }
    }
    return text;
  }

  // The first step after that outcome, and those after it up to the next with several outcomes.
  [[nodiscard]] std::vector<StepIndex> run_after(StepIndex fork, const AllowedOutcome& outcome) const {
    std::vector<StepIndex> steps;
    const auto& children = suite_[fork].children;
    const auto first = std::ranges::find(
        children, outcome.name, [&](StepIndex child) { return outcome_followed_by(suite_[child].event); });
    if (first != children.end()) steps.push_back(*first);
    while (!steps.empty() && suite_[steps.back()].prediction->allowed->size() == 1 &&
           !suite_[steps.back()].children.empty())
      steps.push_back(suite_[steps.back()].children.front());
    return steps;
  }

  // What to do after each outcome but the one that the next step follows.
  std::string forks_text(StepIndex step, const Values& before, std::optional<StepIndex> next) {
    const AllowedOutcomes& allowed = *suite_[step].prediction->allowed;
    std::string text;
    for (std::size_t index = 0; index < allowed.size() && allowed.size() > 1; ++index) {
      if (next && outcome_followed_by(suite_[*next].event) == allowed[index].name) continue;
      const std::vector<StepIndex> steps = run_after(step, allowed[index]);
      const std::string id = steps.empty() ? "" : to_text(suite_[steps.front()].id);
      if (!steps.empty() && written_.insert(steps.front()).second) {
        const std::string body = steps_text(steps, before);
        routines_ += fill(parts_.routine, {{"id", id}, {"steps", body}});
      }
      text +=
          fill(steps.empty() ? parts_.stop : parts_.follow, {{"outcome", std::to_string(index)}, {"id", id}});
    }
    return text;
  }

  // `state` is the one before the first step's parent.
  std::string steps_text(const std::vector<StepIndex>& steps, Values state) {
    std::string text;
    for (auto at = steps.begin(); at != steps.end(); ++at) {
      const Step& step = suite_[*at];
      state = state_before(suite_, *at, std::move(state));
      std::string record =
          std::format(R"(id="{}" event="{}")", to_text(step.id), attribute_text(step.event.id()));
      if (step.parent != Suite::root)
        record += std::format(R"( parent="{}")", to_text(suite_[step.parent].id));
      const std::string forks =
          forks_text(*at, state, at + 1 == steps.end() ? std::nullopt : std::optional(at[1]));
      text += fill(parts_.step, {{"event", literal(step.event.id())},
                                 {"record", literal(record)},
                                 {"calls", calls_text(step.event)},
                                 {"outcomes", outcomes_text(*step.prediction->allowed, state)},
                                 {"forks", forks}});
    }
    return text;
  }

  const Suite& suite_;
  const ModelOutline& outline_;
  const Translation& code_;
  const Template& parts_;
  std::string routines_;  // each after those that it calls
  std::set<StepIndex> written_;
};

}  // namespace

std::string translate(const Suite& suite, const Translation& translation) {
  return Translator(suite, translation).run();
}

}  // namespace dart::model
